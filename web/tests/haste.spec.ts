/** What happens when the user does not wait, or changes their mind. */

import { button, downloaded, enter, expect, field, open, solved, test } from "./page";

test("undo in the editor takes back typing, and never the text that it started with", async ({ page }) => {
  await open(page, { view: "rules" });
  const editor = page.getByRole("textbox", { name: "Rule file" });
  await expect(editor).toContainText("Treblecross");
  await editor.press("Control+End");
  await editor.pressSequentially("oops");
  await expect(page.getByRole("alert")).toBeVisible();
  for (let press = 0; press < 6; press++) await editor.press("Control+z");
  await expect(page.locator(".sound")).toBeVisible();
  await expect(editor).toContainText("Treblecross");
});

test("a table is downloaded while a pattern is still being sought", async ({ page }) => {
  await open(page, { view: "explore", to: "5", limit: "1e9" });
  await expect(page.locator(".pattern .work")).toBeVisible();
  expect(JSON.parse((await downloaded(page, "JSON")).text)).toEqual([0, 1, 0, 1, 2, 2]);
});

test("the last game's verdict does not stay beside another game", async ({ page }) => {
  await open(page, { game: "nim" });
  await solved(page);
  await page.goto("#game=cram&position=9x9&positions=1e15&mode=grundy-first");
  await page.locator(".work", { hasText: "grundy is thinking" }).getByRole("button").click();
  await expect(page.locator(".verdict")).toHaveCount(0);
});

test("a half-made move is dropped when the players change", async ({ page }) => {
  await open(page, { game: "cram" });
  await page.getByRole("button", { name: /^Row 2, column 2/ }).click();
  await expect(page.getByRole("group", { name: "Which move?" })).toBeVisible();
  await page.getByRole("radio", { name: "Set up" }).check();
  await expect(page.getByRole("group", { name: "Which move?" })).toHaveCount(0);
});

test("the opponent's reply leaves what is being typed", async ({ page }) => {
  await open(page, { game: "nim", position: "3 4 5" });
  await solved(page);
  await enter(page, "Type a move", "1: 2");
  await page.keyboard.type("2: 1");
  await expect(page.locator(".move-log li")).toHaveCount(2);
  await expect(field(page, "Type a move")).toHaveValue("2: 1");
});

test("every quick press counts in Set up, and Undo takes a change back", async ({ page }) => {
  await open(page, { game: "nim", position: "3", mode: "set-up" });
  await button(page, "More tokens in heap 1").focus();
  for (let press = 0; press < 12; press++) await page.keyboard.press("Enter");
  await expect(field(page, "Position")).toHaveValue("15");
  await button(page, "Remove heap 1").click();
  await expect(field(page, "Position")).toHaveValue("");
  await button(page, "Undo").click();
  await expect(field(page, "Position")).toHaveValue("15");
});

test("the focus stays on the board when its heap is taken", async ({ page }) => {
  await open(page, { game: "nim", position: "1 4", mode: "two-players" });
  await page.getByRole("button", { name: /^Token 1 of 4/ }).press("Enter");
  await expect(field(page, "Position")).toHaveValue("1");
  await expect(page.locator(".board :focus")).toHaveCount(1);
});
