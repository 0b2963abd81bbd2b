/** Where each value lies in a plot: as a dot over its size, or as a cell in rows. Places are fractions of the frame. */

import { grouped } from "../../widgets/text";
import { GAP, type Range, type Series } from "../series";

/** Sizes from here on are too long for an axis, which then counts from the first. */
const LONG_SIZE = 10n ** 9n;

/** The room for one number on an axis, in pixels: across, where it may have ten characters, and down. */
const TICK_WIDTH = 90;
const TICK_HEIGHT = 44;

/** The share of the frame that is left free above and below the dots. */
const PADDING = 0.03;

export interface Size {
  width: number;
  height: number;
}

export interface Place {
  x: number;
  y: number;
}

export interface Axis {
  title: string;
  ticks: { at: number; label: string }[];
}

export interface Projection {
  /** The values that are drawn. Rows are drawn whole. */
  range: Range;
  /** The largest value that the frame or the colours allow for. */
  top: number;
  /** For rows: how long each is, how many there are, and the place of the value that would start the first. */
  rows: { width: number; count: number; origin: number } | null;
  across: Axis;
  down: Axis;
  placeOf: (index: number) => Place;
  indexAt: (place: Place) => number;
}

/** How high a dot of `value` lies, from the top. */
export function heightOf(value: number, top: number): number {
  return PADDING + (1 - 2 * PADDING) * (1 - value / top);
}

export function dotsOf(series: Series, range: Range, size: Size): Projection {
  const { start, end } = range;
  const largest = Math.max(1, series.largestIn(range));
  const step = roundStep(largest, size.height / TICK_HEIGHT);
  const top = Math.ceil(largest / step) * step;
  const xOf = (index: number): number => (index - start + 0.5) / (end - start);
  const { title, base } = sizeAxis(series);
  return {
    range,
    top,
    rows: null,
    across: { title, ticks: ticks(base + start, base + end - 1, size.width / TICK_WIDTH, (n) => xOf(n - base)) },
    down: { title: "value", ticks: multiples(0, top, step).map((n) => ({ at: heightOf(n, top), label: grouped(n) })) },
    placeOf: (index) => {
      const value = series.values[index] ?? GAP;
      return { x: xOf(index), y: heightOf(value === GAP ? 0 : value, top) };
    },
    indexAt: ({ x }) => within(range, Math.floor(start + x * (end - start))),
  };
}

/** Rows of `width` values, each of which starts at a multiple of that. */
export function rowsOf(series: Series, wanted: Range, width: number, size: Size): Projection {
  const origin = wanted.start - Number((series.first + BigInt(wanted.start)) % BigInt(width));
  const count = Math.ceil((wanted.end - origin) / width);
  const range = { start: Math.max(0, origin), end: Math.min(series.values.length, origin + count * width) };
  const { title, base } = sizeAxis(series);
  const names = series.outline.square;
  const firstRow = Math.floor((base + origin) / width);
  const labelOf = (row: number): string => grouped(names ? row : base + origin + (row - firstRow) * width);
  const yOf = (row: number): number => (row - firstRow + 0.5) / count;
  const rowTicks = ticks(firstRow, firstRow + count - 1, size.height / TICK_HEIGHT, yOf, labelOf);
  return {
    range,
    top: Math.max(1, series.largestIn(range)),
    rows: { width, count, origin },
    across: {
      title: names?.[1] ?? `n mod ${grouped(width)}`,
      ticks: ticks(0, width - 1, size.width / TICK_WIDTH, (column) => (column + 0.5) / width),
    },
    down: { title: names?.[0] ?? title, ticks: rowTicks },
    placeOf: (index) => ({
      x: (((index - origin) % width) + 0.5) / width,
      y: (Math.floor((index - origin) / width) + 0.5) / count,
    }),
    indexAt: ({ x, y }) => {
      const row = within({ start: 0, end: count }, Math.floor(y * count));
      return within(range, origin + row * width + within({ start: 0, end: width }, Math.floor(x * width)));
    },
  };
}

export function within({ start, end }: Range, index: number): number {
  return Math.max(start, Math.min(end - 1, index));
}

/** What an axis of sizes is called, and the number on it of the plot's first value. */
function sizeAxis({ first }: Series): { title: string; base: number } {
  return first < LONG_SIZE ? { title: "n", base: Number(first) } : { title: `n − ${grouped(first)}`, base: 0 };
}

/** At most about `most` round numbers from `low` to `high`. */
function ticks(
  low: number,
  high: number,
  most: number,
  placeOf: (number: number) => number,
  labelOf: (number: number) => string = grouped,
): Axis["ticks"] {
  return multiples(low, high, roundStep(high - low, most)).map((n) => ({ at: placeOf(n), label: labelOf(n) }));
}

/** The least of 1, 2, 5, 10, 20 ... that goes into `span` at most `most` times. */
function roundStep(span: number, most: number): number {
  const least = Math.max(1, span / Math.max(2, most));
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function multiples(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}
