/** What the tests share: a page that may neither fail nor leave its site, and the command to compare it with. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "") && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    await run(page);
    expect(faults).toEqual([]);
  },
});

export function command(...words: string[]): string {
  return commandReading("", ...words);
}

/** What the command prints, given this `input`. It is `GRUNDY`, or else the build that `scripts/test` leaves. */
export function commandReading(input: string, ...words: string[]): string {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const program = process.env.GRUNDY ?? `${root}/target/debug/grundy`;
  return execFileSync(program, words, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Loads the page afresh, at the link that has these fields. */
export async function open(page: Page, fields: Record<string, string> = {}) {
  await page.goto("about:blank");
  await page.goto(`#${new URLSearchParams(fields).toString()}`);
}

export function cell(page: Page, number: number): Locator {
  return page.getByRole("button", { name: new RegExp(`^Cell ${number},`) });
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function field(page: Page, name: string): Locator {
  return page.getByLabel(name, { exact: true });
}

export async function enter(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

/** Waits until the position has been solved, and the opponent has replied. */
export async function solved(page: Page) {
  await expect(page.locator(".verdict")).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

/** The text of the file that a click on this button downloads. */
export async function downloaded(page: Page, name: string): Promise<{ path: string; text: string }> {
  const coming = page.waitForEvent("download");
  await button(page, name).click();
  const path = await (await coming).path();
  return { path, text: readFileSync(path, "utf8") };
}
