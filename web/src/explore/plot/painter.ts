/** Paints a series on a canvas, a slice at a time, so that millions of values never hold the page up. */

import { GAP, type Series } from "../series";
import { alongRamp, type Palette, type Rgb } from "./colours";
import { heightOf, type Projection, type Size } from "./projection";

/** The values that are taken in for one frame: some ten milliseconds' worth. */
const SLICE = 1 << 20;

/** Up to this many values are drawn as circles. More are counted in the pixels that they fall on. */
const MOST_CIRCLES = 8192;

/** Up to this many, a pixel of the canvas is two of the screen's each way, or the dots would be too faint. */
const MOST_COARSE = 1 << 17;

/** A circle's radius in pixels, from that for the most values to that for a few. */
const LEAST_RADIUS = 1.2;
const MOST_RADIUS = 5;

/** The opacity of a solid pixel, that of one with a lone value in it, and what each doubling of those adds. */
const OPAQUE = 255;
const LONE_OPACITY = 120;
const OPACITY_PER_DOUBLING = 34;

/** How many colours of the ramp are told apart. */
const SHADES = 64;

/** Paints the values that have come since it was last called, or a slice of them. It says whether any are left. */
export type Painter = () => boolean;

interface Job {
  canvas: HTMLCanvasElement;
  series: Series;
  projection: Projection;
  size: Size;
  palette: Palette;
}

interface Method {
  add: (index: number, value: number) => void;
  show: () => void;
}

export function painterOf(job: Job): Painter {
  const { series, projection } = job;
  const { start, end } = projection.range;
  const context = job.canvas.getContext("2d");
  if (!context) return () => false;
  const plain = end - start <= MOST_CIRCLES ? circles : density;
  const method = projection.rows ? cells(job, context, projection.rows) : plain(job, context);
  let next = start;
  return () => {
    const known = Math.min(end, series.filled);
    for (const stop = Math.min(known, next + SLICE); next < stop; next++) {
      const value = series.values[next] ?? GAP;
      if (value !== GAP) method.add(next, value);
    }
    method.show();
    return next < known;
  };
}

function circles({ canvas, projection, size, palette }: Job, context: CanvasRenderingContext2D): Method {
  const { start, end } = projection.range;
  const radius = Math.max(LEAST_RADIUS, Math.min(MOST_RADIUS, (2 * size.width) / (end - start)));
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  return {
    add(index, value) {
      const { x, y } = projection.placeOf(index);
      context.fillStyle = `rgb(${(value === 0 ? palette.losing : palette.dot).join(" ")})`;
      context.beginPath();
      context.arc(x * size.width, y * size.height, value === 0 ? radius + 1 : radius, 0, 2 * Math.PI);
      context.fill();
    },
    show: () => undefined,
  };
}

function density({ canvas, projection, size, palette }: Job, context: CanvasRenderingContext2D): Method {
  const { range, top } = projection;
  const grain = range.end - range.start > MOST_COARSE ? 1 : 2;
  const width = (canvas.width = Math.ceil(size.width / grain));
  const height = (canvas.height = Math.ceil(size.height / grain));
  const counts = new Uint32Array(width * height);
  const hasLosing = new Uint8Array(width);
  const image = context.createImageData(width, height);
  // With few values, each is a line across the frame, which is drawn thicker.
  const thickness = Math.max(1, Math.floor(Math.min(MOST_RADIUS / grain, height / top)));
  const rowOf = (value: number): number => Math.round(heightOf(value, top) * height - thickness / 2);
  const columnsPerValue = width / (range.end - range.start);
  return {
    add(index, value) {
      const column = Math.floor((index - range.start) * columnsPerValue);
      const pixel = rowOf(value) * width + column;
      if (value === 0) hasLosing[column] = 1;
      else counts[pixel] = (counts[pixel] ?? 0) + 1;
    },
    show() {
      for (let pixel = 0; pixel < counts.length; pixel++) {
        const count = counts[pixel];
        if (!count) continue;
        const opacity = LONE_OPACITY + OPACITY_PER_DOUBLING * Math.log2(count);
        for (let row = 0; row < thickness; row++) setPixel(image, pixel + row * width, palette.dot, opacity);
      }
      context.putImageData(image, 0, 0);
      context.fillStyle = `rgb(${palette.losing.join(" ")})`;
      hasLosing.forEach((has, column) => {
        if (has) context.fillRect(column, rowOf(0), 2 / grain, MOST_RADIUS / grain);
      });
    },
  };
}

/** Where a pixel stands for many values it shows the largest, so that no outlier is lost. */
function cells(job: Job, context: CanvasRenderingContext2D, rows: NonNullable<Projection["rows"]>): Method {
  const { canvas, projection, size, palette } = job;
  const width = (canvas.width = Math.min(rows.width, size.width));
  const height = (canvas.height = Math.min(rows.count, size.height));
  // One more than the largest value in each pixel, and 0 where there is none.
  const levels = new Uint32Array(width * height);
  const image = context.createImageData(width, height);
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => alongRamp(palette, shade / SHADES));
  const shadesPerValue = SHADES / Math.max(1, projection.top - 1);
  return {
    add(index, value) {
      const row = Math.floor((index - rows.origin) / rows.width);
      const column = index - rows.origin - row * rows.width;
      const pixel = Math.floor((row * height) / rows.count) * width + Math.floor((column * width) / rows.width);
      levels[pixel] = Math.max(levels[pixel] ?? 0, value + 1);
    },
    show() {
      for (let pixel = 0; pixel < levels.length; pixel++) {
        const value = (levels[pixel] ?? 0) - 1;
        const colour = value === 0 ? palette.losing : shades[Math.round((value - 1) * shadesPerValue)];
        if (value >= 0 && colour) setPixel(image, pixel, colour, OPAQUE);
      }
      context.putImageData(image, 0, 0);
    },
  };
}

function setPixel({ data }: ImageData, pixel: number, [red, green, blue]: Rgb, opacity: number): void {
  data[4 * pixel] = red;
  data[4 * pixel + 1] = green;
  data[4 * pixel + 2] = blue;
  data[4 * pixel + 3] = opacity;
}
