import type { Range } from "../series";

/** Zooming in stops at this many values. */
const LEAST_IN_SIGHT = 8;

/** The range that a link's `zoom` states, within `count` values. Anything else stands for them all. */
export function readZoom(zoom: string, count: number): Range {
  const [, first, last] = /^(\d{1,9})-(\d{1,9})$/.exec(zoom) ?? [];
  return first && last ? fitted(Number(first), Number(last) + 1 - Number(first), count) : { start: 0, end: count };
}

export function writeZoom({ start, end }: Range, count: number): string {
  return end - start === count ? "" : `${start}-${end - 1}`;
}

/** The range of about `length` values from about `start` that fits among `count`. */
export function fitted(start: number, length: number, count: number): Range {
  const kept = Math.min(count, Math.max(LEAST_IN_SIGHT, Math.round(length)));
  const first = Math.max(0, Math.min(count - kept, Math.round(start)));
  return { start: first, end: first + kept };
}

/** `range`, `factor` times as long, with the value at `anchor` in the same place on the screen. */
export function scaled({ start, end }: Range, factor: number, anchor: number, count: number): Range {
  return fitted(anchor - (anchor - start) * factor, (end - start) * factor, count);
}
