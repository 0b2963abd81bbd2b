import axe from "axe-core";
import { cell, expect, field, open, solved, test } from "./page";

/** Each view, with something that shows once all of it is there. */
const VIEWS: [Record<string, string>, string][] = [
  [{ position: "X...........X......", hints: "" }, ".chip"],
  [{ game: "kayles", position: "1e18 7", hints: "" }, ".chip"],
  [{ game: "cram", position: "2x12", mode: "set-up" }, ".verdict"],
  [{ game: "poset", hints: "" }, ".chip"],
  [{ view: "rules", rules: "moves = ['. -> X']\nwin = ['x']" }, ".cm-lintRange"],
  [{ view: "explore", game: "kayles", plot: "wrapped", source: "python" }, ".code"],
];

for (const colorScheme of ["light", "dark"] as const) {
  test(`every view fits 360 pixels and passes axe's checks, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width: 360, height: 740 });
    for (const [fields, last] of VIEWS) {
      await open(page, fields);
      await expect(page.locator(last).first()).toBeVisible();
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(360);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`),
        page.url(),
      ).toEqual([]);
    }
  });
}

test("a game is played by the keyboard alone, and the board is one stop", async ({ page }) => {
  await open(page, { game: "nmttt", position: "5", mode: "two-players" });
  await solved(page);
  await page.getByRole("radio", { name: "Two players" }).focus();
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "O at cell 3" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Position")).toHaveValue("..O..");
  await expect(page.getByRole("status").filter({ hasText: "Player 1 played O at cell 3." })).toBeVisible();
  await expect(cell(page, 3)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Undo" })).toBeFocused();
});

test("the arrow keys move down a grid", async ({ page }) => {
  await open(page, { game: "cram" });
  await page.getByRole("button", { name: /^Row 1, column 2/ }).press("ArrowDown");
  await expect(page.getByRole("button", { name: /^Row 2, column 2/ })).toBeFocused();
});
