import { useEffect, useRef } from "preact/hooks";
import { solver } from "../engine/channel";
import type { Choice, GameRecord, Setting } from "../engine/protocol";
import { useAnswer, type Asking } from "../engine/useAnswer";

/** The opponent waits this long, so that its move is seen apart from the user's. */
const PAUSE_MS = 400;

/** While it `isToMove`, finds the perfect opponent's move and then plays it. */
export function useOpponent(
  setting: Setting,
  record: GameRecord,
  isToMove: boolean,
  play: (choice: Choice) => void,
): Asking<Choice | null> {
  const asking = useAnswer(solver, isToMove ? { question: { kind: "best_move" }, setting, record } : null);
  const playNow = useRef(play);
  playNow.current = play;
  const move = asking.answer;
  const due = useRef(move);
  due.current = move;
  useEffect(() => {
    if (!move) return undefined;
    const timer = setTimeout(() => {
      // An effect is cleaned up a frame late, by when the user may have gone back.
      if (due.current === move) playNow.current(move);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [move]);
  return asking;
}
