import { useLayoutEffect, useState } from "preact/hooks";
import { referee } from "../engine/channel";
import type { Choice, Edit, GameRecord, Setting, Spot } from "../engine/protocol";
import { useAnswer, type Asking } from "../engine/useAnswer";
import type { Mode } from "../link/state";
import { hasSpot, idOf } from "./marks";

/** What the user is doing to the position. */
export type Gesture =
  | { kind: "choices"; spot: Spot; further: Spot[] }
  | { kind: "typed_move"; text: string }
  | { kind: "edit"; edits: Edit[] };

export interface Picker {
  asking: Asking<unknown>;
  /** The spots that have been clicked, while they stand for more than one move. */
  picked: Spot[];
  /** Those moves. */
  candidates: Choice[];
  /** Whether it is certain that there are no others. */
  isWhole: boolean;
  begin: (gesture: Gesture | null) => void;
  click: (spot: Spot) => void;
  edit: (edit: Edit) => void;
}

interface Outcomes {
  play: (choice: Choice) => void;
  setUp: (position: string) => void;
}

/** Turns clicks and typing into a move or a new position. A move is made as soon as only one fits the clicks. */
export function usePicker(setting: Setting, record: GameRecord, mode: Mode, { play, setUp }: Outcomes): Picker {
  const context = JSON.stringify([setting, record, mode]);
  const [begun, setBegun] = useState<{ gesture: Gesture; context: string } | null>(null);
  const gesture = begun?.context === context ? begun.gesture : null;
  const begin = (next: Gesture | null): void => setBegun(next && { gesture: next, context });

  const clicks = gesture?.kind === "choices" ? gesture : null;
  const choices = useAnswer(referee, clicks && { question: { kind: "choices", spot: clicks.spot }, setting, record });
  const typed = useAnswer(referee, gesture?.kind === "typed_move" ? { question: gesture, setting, record } : null);
  const edited = useAnswer(referee, gesture?.kind === "edit" ? { question: gesture, setting, record } : null);

  const isAtSpot = choices.answer?.is_at_spot === true;
  const isWhole = choices.answer?.is_whole === true;
  const candidates = choices.answer?.moves.filter((move) => clicks?.further.every((spot) => hasSpot(move, spot))) ?? [];
  const settled = typed.answer ?? (isAtSpot && isWhole && candidates.length === 1 ? candidates[0] : undefined);
  useLayoutEffect(() => {
    if (settled) play(settled);
    if (edited.answer !== undefined) setUp(edited.answer);
    const isStale = begun !== null && gesture === null;
    if (settled || edited.answer !== undefined || isStale) setBegun(null);
  }, [settled, edited.answer, begun, gesture, play, setUp]);

  const picked = clicks && isAtSpot && !settled ? [clicks.spot, ...clicks.further] : [];
  const click = (spot: Spot): void => {
    if (picked.some((each) => idOf(each) === idOf(spot))) begin(null);
    else if (clicks && picked.length > 0 && candidates.some((move) => hasSpot(move, spot))) {
      begin({ ...clicks, further: [...clicks.further, spot] });
    } else begin({ kind: "choices", spot, further: [] });
  };
  const edit = (next: Edit): void => {
    // Presses may come faster than their answers.
    const pending = gesture?.kind === "edit" && edited.status === "working" ? gesture.edits : [];
    begin({ kind: "edit", edits: [...pending, next] });
  };
  const asking = [typed, edited].find(({ status }) => status !== "idle") ?? choices;
  return { asking, picked, candidates: settled ? [] : candidates, isWhole, begin, click, edit };
}
