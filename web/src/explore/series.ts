/** The values of a plot, as far as they have come. */

import type { Outline } from "../engine/protocol";

/** What stands for a position that can be won at once, and so has no value. */
export const GAP = 0xffffffff;

/** The largest value is kept for blocks of this many, so that it is quickly found for any range of 2^24. */
const BLOCK = 4096;

/** Some of a plot's values, by their places in it: from `start`, and before `end`. */
export interface Range {
  start: number;
  end: number;
}

export class Series {
  readonly values: Uint32Array;
  /** The size that the first value belongs to. */
  readonly first: bigint;
  filled = 0;
  private readonly blockMaxima: Uint32Array;

  constructor(readonly outline: Outline) {
    this.values = new Uint32Array(outline.count);
    this.first = BigInt(outline.first);
    this.blockMaxima = new Uint32Array(Math.ceil(outline.count / BLOCK));
  }

  /** Takes in the `values` from place `offset` on. A run that is started again repeats what is here. */
  add(offset: number, values: Uint32Array): void {
    this.values.fill(GAP, this.filled, offset);
    this.values.set(values, offset);
    this.filled = Math.max(this.filled, Math.min(offset + values.length, this.values.length));
    for (let index = 0; index < values.length; index++) {
      const block = Math.floor((offset + index) / BLOCK);
      this.blockMaxima[block] = Math.max(this.blockMaxima[block] ?? 0, values[index] ?? 0);
    }
  }

  largestIn({ start, end }: Range): number {
    const known = Math.min(end, this.filled);
    let largest = 0;
    for (let index = start; index < known;) {
      const isWholeBlock = index % BLOCK === 0 && index + BLOCK <= known;
      const value = (isWholeBlock ? this.blockMaxima[index / BLOCK] : this.values[index]) ?? GAP;
      if (value !== GAP) largest = Math.max(largest, value);
      index += isWholeBlock ? BLOCK : 1;
    }
    return largest;
  }

  /** The length of a side, if the values are the square of a game of two numbers. */
  get side(): number | null {
    return this.outline.square && Number(this.outline.last) + 1;
  }
}
