import type { Page } from "@playwright/test";
import { button, cell, enter, expect, field, open, solved, test } from "./page";

/** Makes a move with `act`, and waits for it and any reply. */
async function move(page: Page, act: () => Promise<void>) {
  const count = await page.locator(".move-log li").count();
  await act();
  await expect(page.locator(".move-log li").nth(count)).toBeVisible();
  await solved(page);
}

async function hasEnded(page: Page) {
  return (await page.locator(".status.ended").count()) > 0;
}

test("it opens on Treblecross, and the hints beat the opponent", async ({ page }) => {
  await page.goto("");
  await expect(page.getByRole("heading", { name: "Treblecross" })).toBeVisible();
  await page.getByRole("switch", { name: "Hints" }).check();
  do
    await move(page, () =>
      page
        .getByRole("button", { name: /^Cell .*winning move/ })
        .first()
        .click(),
    );
  while (!(await hasEnded(page)));
  await expect(page.locator(".status")).toContainText("You win!");
  await expect(field(page, "Position")).toHaveValue(/XXX/);
});

test("the opponent punishes a slip, and Undo takes back both moves", async ({ page }) => {
  await open(page, { position: "X......" });
  await move(page, () => cell(page, 2).click());
  await expect(page.locator(".status")).toContainText(
    "grundy played X at cell 3. That is a winning pattern. grundy wins.",
  );
  await button(page, "Undo").click();
  await expect(field(page, "Position")).toHaveValue("X......");
});

test("No More Tic-tac-toe asks which mark, refuses what is forbidden, and can be won", async ({ page }) => {
  await page.goto("");
  await page.getByRole("combobox", { name: "Game" }).selectOption("No More Tic-tac-toe");
  await enter(page, "Position", "X.O......");
  await expect(cell(page, 3)).toHaveText("O");
  await cell(page, 2).click();
  await expect(page.getByRole("alert")).toContainText("which the rules forbid");
  await cell(page, 7).click();
  await expect(page.getByRole("group", { name: "Which move?" }).getByRole("button")).toHaveText([
    "O at cell 7",
    "X at cell 7",
  ]);
  await page.keyboard.press("Escape");
  await page.getByRole("switch", { name: "Hints" }).check();
  do await move(page, () => page.getByRole("group", { name: "Winning moves" }).getByRole("button").first().click());
  while (!(await hasEnded(page)));
  await expect(page.locator(".status")).toContainText("No move is left. You win!");
});

test("the parts, their values and the xor stand beside the board", async ({ page }) => {
  await open(page, { position: "X...........X......", hints: "" });
  await expect(page.getByRole("row")).toHaveText(["segmentcellsvaluebinary", "a4-10311", "b16-19210", "xor101"]);
  await expect(page.getByRole("button", { name: /^Cell .*winning move/ })).toHaveCount(2);
  await expect(cell(page, 10)).toHaveAccessibleName("Cell 10, empty, in part a, winning move");
});

test("in misère play whoever moves last loses", async ({ page }) => {
  await open(page, { game: "nim", position: "1 1" });
  await expect(page.locator(".verdict")).toContainText("Loss");
  await page.getByRole("switch", { name: "Misère" }).check();
  await expect(page.locator(".verdict")).toContainText("Win");
  await move(page, () => page.getByRole("button", { name: "Token 1 of 1" }).first().click());
  await expect(page.locator(".status")).toContainText("You win!");
});

for (const [game, position, clicks, reached] of [
  ["kayles", "7", [/^Token 3/, /^heap 1: 7 -> 2 \+ 3/], "2 3"],
  ["wythoff", "3,5", [/^Token 2 of a/, /^Token 4 of b/], "1,3"],
  ["cram", "2x3", [/^Row 1, column 2/, /^Row 2, column 2/], ".X./.X."],
  ["chomp", "2x3", [/^Row 1, column 2/], ".XX/.XX"],
  ["node-kayles", "path:5", [/^Vertex 1/], "edges:3-4,4-5"],
  ["arc-kayles", "cycle:4", [/^Vertex 1/, /^Vertex 2/], "edges:3-4"],
] as const) {
  test(`${game} is played by clicks`, async ({ page }) => {
    await open(page, { game, position, mode: "two-players" });
    for (const [index, name] of clicks.entries()) {
      if (index > 0) await expect(page.getByRole("group", { name: "Which move?" })).toBeVisible();
      await page.getByRole("button", { name }).click();
    }
    await expect(field(page, "Position")).toHaveValue(reached);
  });
}

test("a position is set up by hand, and then played", async ({ page }) => {
  await open(page, { position: "4", mode: "set-up" });
  for (const [act, position] of [
    [() => cell(page, 1).click(), "X..."],
    [() => button(page, "More cells in strip 1").click(), "X...."],
    [() => button(page, "Add a strip").click(), "X.... X...."],
    [() => button(page, "Remove strip 1").click(), "X...."],
  ] as const) {
    await act();
    await expect(field(page, "Position")).toHaveValue(position);
  }
  await page.getByRole("radio", { name: "grundy first" }).check();
  await expect(page.locator(".status")).toContainText("grundy played");
});

test("a code is typed, and a move in a heap of 10^18", async ({ page }) => {
  await open(page, { mode: "two-players" });
  await enter(page, "Or a code or a rule", "sub:1,,x");
  await expect(page.getByRole("alert")).toBeVisible();
  await enter(page, "Or a code or a rule", "sub:1,3,4");
  await enter(page, "Position", "1e18");
  await solved(page);
  await enter(page, "Type a move", "take 2");
  await expect(page.getByRole("alert")).toBeVisible();
  await enter(page, "Type a move", "take 3");
  await expect(field(page, "Position")).toHaveValue("999999999999999997");
});
