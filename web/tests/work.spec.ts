import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, cell, command, downloaded, enter, expect, open, solved, test } from "./page";

test("a long plot fills as it goes, can be stopped, and keeps what it has", async ({ page }) => {
  await open(page, { view: "explore", to: "2^24" });
  await expect(page.locator(".work")).toContainText("of 16,777,217 values");
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.locator(".read-out")).toHaveText("G(1) = 1");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();

  const values = JSON.parse((await downloaded(page, "JSON")).text) as number[];
  expect(values).toEqual(JSON.parse(command("table", "treblecross", String(values.length - 1), "--format", "json")));
  await enter(page, "To", "100");
  await expect(page.locator(".badge")).toHaveText("No period found");
});

test("a long search can be stopped, and the board is playable meanwhile", async ({ page }) => {
  await open(page, { game: "cram", position: "9x9", positions: "1e15", mode: "two-players" });
  await expect(page.locator(".analysis .work")).toContainText("positions");
  await page.getByRole("button", { name: /^Row 1, column 1/ }).click();
  await expect(page.getByRole("group", { name: "Which move?" })).toBeVisible();
  await button(page, "Stop").click();
  await expect(button(page, "Start again")).toBeFocused();
  await enter(page, "Position", "2x3");
  await expect(page.locator(".verdict")).toContainText("value 1");
});

test("a limit is a plain message, which says how to raise it", async ({ page }) => {
  await open(page, { position: "500", limit: "100" });
  await expect(page.getByRole("alert")).toContainText("raise the limit with “Largest size” under Limits");
  await enter(page, "Largest size", "");
  await expect(page.locator(".verdict")).toBeVisible();
});

test("a part of the solver that cannot be downloaded gives a message, and is tried again", async ({
  page,
  context,
}) => {
  await page.goto("");
  await solved(page);
  await context.setOffline(true);
  await page.getByRole("combobox", { name: "Game" }).selectOption("Cram");
  await expect(page.getByRole("alert").first()).toContainText("The solver has failed");
  await context.setOffline(false);
  await page.getByRole("combobox", { name: "Game" }).selectOption("Chomp");
  await solved(page);
});

test("the first load, with a move and its reply, is under 1 MB compressed", async ({ page, baseURL }) => {
  const files = new Set<string>();
  page.on("request", (request) => files.add(request.url().slice(baseURL?.length) || "index.html"));
  await page.goto("");
  await cell(page, 7).click();
  await expect(page.locator(".move-log li")).toHaveCount(2);
  await solved(page);
  expect([...files].join()).toContain(".wasm");
  const sizes = [...files].map((file) => gzipSync(readFileSync(`dist/${file}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});
