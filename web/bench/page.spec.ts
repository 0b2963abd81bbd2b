/** Prints the figures of "The web page" in docs/performance.md. `GRUNDY` names a release build of the command. */

import type { Browser } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { command, expect, field, open, solved, test } from "../tests/page";

const ROUNDS = 21;

/** The pause in which a user would type. Without it, the browser's own start would take the cores from both sides. */
const TYPING_MS = 1500;

/** The most that the page may take for the first of the tables, as a multiple of the command's time. */
const MOST_TIMES_NATIVE = 3;

const TABLES = [
  ["treblecross", "2^16"],

  ["0.6", "2^20"],
] as const;

function best(times: number[]): number {
  return Math.min(...times);
}

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;
}

function compressedKilobytes(files: Iterable<string>): number {
  return Math.round([...files].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0) / 1000);
}

/** The milliseconds from Enter in the field "To" until the last value has come, in a new visit. */
async function timeInPage(browser: Browser, baseURL: string | undefined, game: string, to: string): Promise<number> {
  const page = await browser.newPage({ baseURL });
  await open(page, { view: "explore", game, to: "10" });
  await expect(page.locator(".badge")).toBeVisible();
  await field(page, "To").fill(to);
  await pause(TYPING_MS);
  const time = await field(page, "To").evaluate(
    (input) =>
      new Promise<number>((resolve) => {
        const card = document.querySelector(".values") ?? input;
        const began = performance.now();
        new MutationObserver(() => {
          if (card.getAttribute("aria-busy") === "false") resolve(performance.now() - began);
        }).observe(card, { attributeFilter: ["aria-busy"] });
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      }),
  );
  await page.close();
  return time;
}

function timeOfCommand(...words: string[]): number {
  const began = performance.now();
  command(...words);
  return performance.now() - began;
}

test("downloads", async ({ page, baseURL }) => {
  const first = new Set<string>();
  page.on("request", (request) => first.add(request.url().slice(baseURL?.length) || "index.html"));
  await page.goto("");
  await solved(page);
  console.log(`first load: ${compressedKilobytes(first)} kB`);
  const others = readdirSync("dist/assets").map((name) => `assets/${name}`);
  for (const file of others.filter((each) => !first.has(each)))
    console.log(`${file}: ${compressedKilobytes([file])} kB`);
});

test("tables", async ({ browser, baseURL }) => {
  expect(process.env.GRUNDY, "set GRUNDY to a release build of the command").toBeDefined();
  const ratios = [];
  for (const [game, to] of TABLES) {
    const inPage: number[] = [];
    const native: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      inPage.push(await timeInPage(browser, baseURL, game, to));
      await pause(TYPING_MS);
      native.push(timeOfCommand("table", game, to, "--summary", "--threads", "1"));
    }
    const columns = [best, median].flatMap((pick) => [
      `${pick(native).toFixed(0)} ms`,
      `${pick(inPage).toFixed(0)} ms, ${(pick(inPage) / pick(native)).toFixed(1)}x`,
    ]);
    console.log(`| ${[game, to, ...columns].join(" | ")} |`);
    ratios.push(median(inPage) / median(native));
  }
  expect(ratios[0]).toBeLessThanOrEqual(MOST_TIMES_NATIVE);
});
