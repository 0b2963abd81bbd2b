import { button, cell, downloaded, expect, field, open, solved, test } from "./page";

test("errors and warnings show at their place, and the board follows the rules", async ({ page }) => {
  await open(page, { view: "rules", position: "6" });
  const editor = page.getByRole("textbox", { name: "Rule file" });
  await expect(editor).toContainText('win = ["XXX"]');
  await expect(page.locator(".verdict")).toContainText("Loss");

  await editor.press("Control+End");
  await editor.pressSequentially('forbit = ["XX"]');
  await expect(page.getByRole("alert")).toContainText("Line 4, column 1: unknown key forbit; did you mean forbid?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("forbit");
  await expect(page.locator(".status")).toContainText("waits for sound rules");

  await editor.fill('moves = [". -> X"]\nwin = ["XxX"]');
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("xX");
  await expect(page.locator("#problems")).toContainText("Line 2, column 10");

  await editor.fill('name = "Pins"\nmoves = [". -> X", ".. -> XX"]');
  await expect(page.getByRole("heading", { name: "Pins" })).toBeVisible();
  await expect(page.locator(".verdict")).toContainText("value 3");
  await cell(page, 1).click();
  await button(page, "XX at cell 1").click();
  await expect(field(page, "Position")).toHaveValue(/^XX/);

  await editor.fill('board = "grid"\nmoves = ["X -> ."]');
  await expect(page.getByRole("button", { name: /^Row 3, column 4/ })).toHaveText("X");
});

test("every game and example that the editor offers starts sound, with a board", async ({ page }) => {
  await open(page, { view: "rules" });
  const starts = page.getByRole("combobox", { name: "Start from" });
  await expect(starts.getByRole("option", { name: "Kayles", exact: true })).toBeAttached();
  for (const label of (await starts.locator("optgroup option").allTextContents()).reverse()) {
    const before = await page.locator(".cm-content").innerText();
    await starts.selectOption({ label });
    await expect(page.locator(".cm-content")).not.toHaveText(before, { useInnerText: true });
    await solved(page);
    await expect(page.locator(".sound"), label).toBeVisible();
    await expect(page.getByRole("alert"), label).toHaveCount(0);
  }
});

test("a file opens however it was saved, and is saved again", async ({ page }) => {
  const text = 'name = "Échelle"\r\nmoves = [". -> X"]\r\n';
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const buffer of [Buffer.from(`\ufeff${text}`), wide, Buffer.from(wide).swap16()]) {
    await open(page, { view: "rules" });
    await field(page, "Open").setInputFiles({ name: "game.toml", mimeType: "text/plain", buffer });
    await expect(page.getByRole("heading", { name: "Échelle" })).toBeVisible();
    expect((await downloaded(page, "Save")).text).toBe(text.replaceAll("\r", ""));
  }
  await field(page, "Open").setInputFiles({
    name: "old.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(text, "latin1"),
  });
  await expect(page.getByRole("alert")).toContainText("save it as UTF-8");
});
