import type { Page } from "@playwright/test";
import { button, enter, expect, open, test } from "./page";

/** Whether the canvas has a losing value's colour in the middle of each of `columns` by `rows` cells, row by row. */
function losingCells(page: Page, columns: number, rows: number) {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, grid) =>
      Array.from({ length: grid.columns * grid.rows }, (_, index) => {
        const x = (((index % grid.columns) + 0.5) / grid.columns) * canvas.width;
        const y = ((Math.floor(index / grid.columns) + 0.5) / grid.rows) * canvas.height;
        const [red = 0, , blue = 0] = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
        return red > blue;
      }),
    { columns, rows },
  );
}

test("the read-out follows the pointer, and a drag zooms", async ({ page }) => {
  await open(page, { view: "explore", game: "nim", to: "99" });
  await expect(page.locator(".badge")).toBeVisible();
  const box = await page.getByRole("slider").boundingBox();
  if (!box) throw new Error("there is no plot");
  const pointAt = (fraction: number) => page.mouse.move(box.x + fraction * box.width, box.y + box.height / 2);
  await pointAt(0.205);
  await expect(page.locator(".read-out")).toHaveText("G(20) = 20");
  await page.mouse.down();
  await pointAt(0.395);
  await page.mouse.up();
  await expect(page).toHaveURL(/zoom=20-39/);
  await page.reload();
  await expect(page.locator(".badge")).toBeVisible();
  await pointAt(0.99);
  await expect(page.locator(".read-out")).toHaveText("G(39) = 39");
  await button(page, "Show all").click();
  await expect(page).not.toHaveURL(/zoom/);
});

test("sizes near 10^18 are read exactly", async ({ page }) => {
  await open(page, { view: "explore", game: "sub:1,2", from: "999999999999999990" });
  await expect(page.locator(".badge")).toHaveText("Proved");
  await page.getByRole("slider").press("End");
  await page.getByRole("slider").press("ArrowLeft");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "G(999,999,999,999,999,999) = 0");
});

test("the wrapped view shows a period as stripes, by the residues of the sizes", async ({ page }) => {
  await open(page, { view: "explore", game: "sub:1,2", from: "1", to: "11" });
  await page.getByRole("radio", { name: "Wrapped" }).check();
  await enter(page, "Row length", "6");
  const stripes = Array.from({ length: 12 }, (_, n) => n > 0 && n % 3 === 0);
  await expect.poll(() => losingCells(page, 6, 2)).toEqual(stripes);
});

test("a game of two numbers is a map", async ({ page }) => {
  await open(page, { view: "explore", game: "wythoff", to: "5" });
  const losing = ["0,0", "1,2", "2,1", "3,5", "5,3"];
  const map = Array.from({ length: 36 }, (_, index) => losing.includes(`${Math.floor(index / 6)},${index % 6}`));
  await expect.poll(() => losingCells(page, 6, 6)).toEqual(map);
});
