import { readAddress, writeAddress } from "../src/link/address";
import { DEFAULTS, type PageState } from "../src/link/state";
import { cell, expect, field, open, solved, test } from "./page";

/** A link of format 1 with every field. It must go on opening as it does. */
const SAMPLE =
  "#v=1&view=explore&game=nim&rules=moves+%3D+%5B%27.+-%3E+X%27%5D%0Aforbid+%3D+%27XX%27&ring&misere&limit=1e4" +
  "&positions=1e6&position=7+X..&move=1+2+X&move=1+5+X&mode=two-players&hints&of=.%7Bn%7D&from=2&to=20&plot=wrapped" +
  "&wrap=4&zoom=2-11&source=rust&end";

const SAMPLE_STATE: PageState = {
  view: "explore",
  game: "nim",
  rules: "moves = ['. -> X']\nforbid = 'XX'",
  ring: true,
  misere: true,
  limit: "1e4",
  positions: "1e6",
  position: "7 X..",
  moves: ["1 2 X", "1 5 X"],
  mode: "two-players",
  hints: true,
  of: ".{n}",
  from: "2",
  to: "20",
  plot: "wrapped",
  wrap: "4",
  zoom: "2-11",
  source: "rust",
};

test("a link of format 1 is read whole, and any start of it is known to be cut short", () => {
  expect(readAddress(SAMPLE)).toEqual({ state: SAMPLE_STATE, damage: null });
  expect(writeAddress(SAMPLE_STATE)).toBe(SAMPLE);
  for (let length = 2; length < SAMPLE.length; length++)
    expect(readAddress(SAMPLE.slice(0, length)).damage).not.toBeNull();
  const odd = { ...DEFAULTS, rules: "a+b &end=%2C #é\t😀", position: "" };
  expect(readAddress(writeAddress(odd))).toEqual({ state: odd, damage: null });
});

test("a link shares the rules and the moves, and reload, back and forward lose nothing", async ({ page, context }) => {
  await open(page, { view: "rules", position: "9" });
  await page.getByRole("textbox", { name: "Rule file" }).fill('name = "Spaced"\nmoves = [". -> Q"]\nforbid = ["QQ"]');
  await expect(page.getByRole("heading", { name: "Spaced" })).toBeVisible();
  await page.getByRole("link", { name: "Play" }).click();
  await cell(page, 1).click();
  await expect(page.locator(".move-log li")).toHaveCount(2);
  await solved(page);
  const position = await field(page, "Position").inputValue();
  await expect(page).toHaveURL(/move=.*move=/);

  const friend = await context.newPage();
  await friend.goto(page.url());
  await expect(friend.getByRole("heading", { name: "Spaced" })).toBeVisible();
  await expect(field(friend, "Position")).toHaveValue(position);
  await friend.close();

  await page.reload();
  await expect(field(page, "Position")).toHaveValue(position);
  await page.goBack();
  await expect(field(page, "Position")).toHaveValue(".........");
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("Spaced");
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("Treblecross");
  for (let step = 0; step < 3; step++) await page.goForward();
  await expect(field(page, "Position")).toHaveValue(position);
});

for (const [link, message] of [
  ["#v=1&position=X....", "cut short"],
  ["#v=9&end", "version"],
  ["#position=%E0%A4%A", "garbled"],
  ["#__proto__=1", "unknown field"],
  ["#view=admin", "cannot be"],
  ["#game=treblecros", "did you mean"],
  ["#position=X.Z", "position cannot be used"],
  ["#move=1+1+X&move=1+1+X", "move 2"],
] as const) {
  test(`the damaged link ${link} gives a message`, async ({ page }) => {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(message);
  });
}

test("text from a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `name = "${markup}"\nmoves = [". -> <", ". -> &"]`;
  for (const fields of [
    { rules },
    { rules, view: "rules" },
    { rules, view: "explore", source: "cpp" },
    { rules: `"${markup}" = 1`, view: "rules" },
    { game: markup },
    { game: "node-kayles", position: `edges:${encodeURIComponent(markup)}-b` },
    { mode: markup },
  ] as Record<string, string>[]) {
    await open(page, fields);
    await expect(page.locator("main")).toContainText("<img src=x");
    await expect(page.locator("main img")).toHaveCount(0);
  }
});
