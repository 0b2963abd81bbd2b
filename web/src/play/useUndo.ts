import { useRef } from "preact/hooks";
import type { GameRecord } from "../engine/protocol";
import type { Mode } from "../link/state";
import { isGrundysMove } from "./turns";

interface Undo {
  /** What Undo leads to, if there is anything to take back. */
  earlier: GameRecord | undefined;
  /** Says that the record is about to be replaced by this position, which was set up by hand. */
  noteSetUp: (position: string) => void;
  /** Says that Undo has been pressed. */
  noteUndo: () => void;
}

/** Undo takes back the user's last move with any reply to it or, before the first move, the last change by hand. */
export function useUndo(mode: Mode, record: GameRecord): Undo {
  const changes = useRef<{ from: GameRecord; to: string }[]>([]).current;
  const { position, moves } = record;
  const change = moves.length === 0 && changes.at(-1)?.to === position ? changes.at(-1) : undefined;
  const kept = moves.length - (isGrundysMove(mode, moves.length - 1) ? 2 : 1);
  return {
    earlier: kept < 0 ? change?.from : { position, moves: moves.slice(0, kept) },
    noteSetUp: (to) => changes.push({ from: record, to }),
    noteUndo: () => {
      if (change) changes.pop();
    },
  };
}
