/** The page says what the command says, though it has 32-bit addresses and other vector instructions. */

import { button, command, commandReading, downloaded, expect, open, solved, test } from "./page";

/** The page shows this many winning moves at first. */
const MOVES_SHOWN = "12";

for (const [game, position, ...switches] of [
  ["treblecross", "X.....X..X......."],
  ["treblecross", "X.X......"],
  ["treblecross", "20000 X.{777}X"],
  ["treblecross", "17", "misere"],
  ["treblecross", "23", "ring"],
  ["nmttt", "X.{999999999999999998}O"],
  ["nmttt", "X.{4294967297} .{9007199254740993}O"],
  ["kayles", "1e18 5"],
  ["kayles", "1e18 5", "misere"],
  ["nim", "999999999999999999 9007199254740993 4294967296"],
  ["lasker", "1e18 4294967299"],
  ["0.16", "1e18 7"],
  ["sub:1,3,4", "1e18"],
  ["rule:n // d for d in [2, 3, 7] if n > 0", "1e18"],
  ["wythoff", "100,163 5,9"],
  ["cram", "4x7"],
  ["cram", "3x5", "misere"],
  ["clobber", "XOXO/OXOX/XOXO"],
  ["notakto", "3x3 3x3 3x3"],
  ["nogo", "2x5"],
  ["chomp", "5x7"],
  ["node-kayles", "queens:7x7 path:90"],
  ["arc-kayles", "petersen:6,2"],
  ["poset", "hypercube:4"],
] as const) {
  test(`solve ${[game, position, ...switches].join(" ")}`, async ({ page }) => {
    const solve = ["solve", game, "--batch", "-", "--max-moves", MOVES_SHOWN, ...switches.map((name) => `--${name}`)];
    // JSON.parse would round these numbers.
    const json = commandReading(position, ...solve, "--json", "--count");
    const read = (key: string) => new RegExp(`"${key}": ?"?(\\w+)`).exec(json)?.[1] ?? "";
    const [outcome, value, count] = [read("outcome"), read("value"), read("winning_move_count")];

    await open(page, { game, position, hints: "", ...Object.fromEntries(switches.map((name) => [name, ""])) });
    await solved(page);
    const verdict = `${outcome === "win" ? "Win" : "Loss"} for the player to move`;
    await expect(page.locator(".verdict")).toHaveText(value === "null" ? verdict : `${verdict} value ${value}`);
    await expect(page.locator(".count")).toHaveText(count === "0" ? [] : [BigInt(count).toLocaleString("en-GB")]);
    const line = commandReading(position, ...solve);
    const moves = await page.locator(".chip.winning").allTextContents();
    expect(
      line
        .replace(/^\w+ +(value \S+|misère) */, "")
        .replace("; and more", "")
        .trim(),
    ).toBe(moves.join("; "));
  });
}

for (const [game, to, from = "0", of = ""] of [
  ["treblecross", "2^16"],
  ["0.6", "2^19"],
  ["0.14", "2^19"],
  ["0.76", "2^14"],
  ["0.354", "2^21"],
  ["grundy", "2^18"],
  ["0.F6", "500"],
  ["sub:squares", "1e5"],
  ["kayles", "1e18", "999999999999999000"],
  ["nmttt", "300", "1", "X.{n}"],
  ["rule:n - k for k in range(1, n + 1) if gcd(n, k) == 1", "1000"],
  ["wythoff", "80"],
  ["cram", "9", "0", "3x{n}"],
] as [string, string, string?, string?][]) {
  test(`table ${game} ${of} to ${to}`, async ({ page }) => {
    await open(page, { view: "explore", game, from, to, of });
    const table = command("table", game, to, "--from", from, "--format", "csv", ...(of ? ["--of", of] : []));
    await expect(button(page, "CSV")).toBeEnabled();
    expect((await downloaded(page, "CSV")).text === table).toBe(true);
  });
}

test("a proved pattern has a certificate that the command accepts, and the command's source", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, { view: "explore", game: "nmttt" });
  await expect(page.locator(".badge")).toHaveText("Proved");
  await expect(page.locator(".details")).toContainText("G(X.{n})  = n");
  const { path } = await downloaded(page, "Download the certificate");
  expect(command("check", path)).toContain("established for every n");

  await page.getByRole("radio", { name: "C++" }).check();
  await button(page, "Copy the source").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(command("pattern", "nmttt", "--emit", "cpp"));
});

test("a law is marked as conjectured, and has no certificate", async ({ page }) => {
  await open(page, { view: "explore", game: "rule:n - k for k in range(1, n // 2 + 1)" });
  await expect(page.locator(".badge")).toHaveText("Conjectured");
  await expect(page.locator(".details")).toContainText("G(2k) = k, G(2k+1) = G(k)");
  await expect(button(page, "Download the certificate")).toHaveCount(0);
});
