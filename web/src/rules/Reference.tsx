import type { JSX } from "preact";
import { Prose } from "../widgets/text";

/** The keys of a rule file, each as a line that works. docs/rules.md, grids.md and arithmetic.md have the whole. */
const KEYS: [line: string, meaning: string][] = [
  ['moves = [". -> X", ".{2,4} -> O{2,4}"]', "cells before and after; `.` is empty, and `?` any cell"],
  ['forbid = ["XX", "|O"]', "no move may make these; `|` is the edge"],
  ['win = ["XXX"]', "whoever makes one wins at once"],
  ['dead = ["XXX"]', "a board that holds one has no moves"],
  ['empty = "+"', "another symbol for an empty cell"],
  ["mirror = true", "moves and patterns also read backwards"],
  ["misere = true", "whoever moves last loses"],
  ['board = "grid"', "play on grids; `/` separates rows, as in `../.. -> XX/XX`"],
  ["turn = true", "on a grid, also in each quarter turn; `diagonal = true` adds the diagonals"],
  ['heap = "a, b"', "play on numbers with these names"],
  ['moves = ["(a - k, b) for k in range(1, a + 1)"]', "as in Python; a result may also be `Sum(x, y)` or `WIN`"],
  ["parameters = { k = 2 }", "constants for those moves"],
];

export function Reference(): JSX.Element {
  return (
    <details class="reference">
      <summary>What a rule file can say</summary>
      <dl>
        {KEYS.map(([line, meaning]) => (
          <div key={line}>
            <dt>
              <code>{line}</code>
            </dt>
            <dd>
              <Prose text={meaning} />
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
