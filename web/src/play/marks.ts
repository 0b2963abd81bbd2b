/** How each cell, token and vertex is marked. */

import type { Choice, Row, Spot } from "../engine/protocol";

/** As many as styles/board.css has. Neighbouring components get different ones. */
const TINT_COUNT = 6;

export interface Marks {
  /** The component that holds a spot. */
  components: Map<string, { name: string; tint: number }>;
  winning: Set<string>;
  /** Each winning move of two spots, which in a graph is an edge. */
  winningPairs: Set<string>;
  last: Set<string>;
  /** The spots that have been clicked for the next move. */
  picked: Set<string>;
  /** The other spots of the moves that it may still be. */
  reachable: Set<string>;
  /** The spots of the move that is pointed at in a list. */
  previewed: Set<string>;
}

export function idOf({ part, row, column }: Spot): string {
  return `${part}.${row}.${column}`;
}

export function pairId(spots: Spot[]): string {
  return spots.map(idOf).sort().join(" ");
}

export function hasSpot(choice: Choice, spot: Spot): boolean {
  return choice.spots.some((each) => idOf(each) === idOf(spot));
}

export function tintOf(index: number): number {
  return index % TINT_COUNT;
}

interface Marked {
  components: Row[];
  winningMoves: Choice[];
  last: Spot[];
  picked: Spot[];
  candidates: Choice[];
  previewed: Choice | null;
}

export function marksOf({ components, winningMoves, last, picked, candidates, previewed }: Marked): Marks {
  const ids = (spots: Spot[]): Set<string> => new Set(spots.map(idOf));
  // Once a move is begun, only the ways to finish it matter.
  const winning = winningMoves.filter((move) => picked.every((spot) => hasSpot(move, spot)));
  const held = components.flatMap(({ name, spots }, index) =>
    spots.map((spot) => [idOf(spot), { name, tint: tintOf(index) }] as const),
  );
  return {
    components: new Map(held),
    winning: ids(winning.flatMap((move) => move.spots)),
    winningPairs: new Set(winning.filter((move) => move.spots.length === 2).map((move) => pairId(move.spots))),
    last: ids(last),
    picked: ids(picked),
    reachable: ids(picked.length > 0 ? candidates.flatMap((move) => move.spots) : []),
    previewed: ids(previewed?.spots ?? []),
  };
}
