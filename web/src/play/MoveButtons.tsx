import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice } from "../engine/protocol";
import { classes } from "../widgets/controls";
import { grouped } from "../widgets/text";

/** How many moves are shown at first, and by what factor "more" multiplies that. */
const FIRST_SHOWN = 12;
const GROWTH = 4;

interface MoveButtonsProps {
  label: string;
  moves: Choice[];
  /** How many there are in all, if that is worth saying. */
  count?: string | null;
  /** Those to mark as winning. */
  winning?: Choice[];
  /** Whether the keyboard comes here, since nothing is left to click on the board. */
  takesFocus?: boolean;
  onPlay: (move: Choice) => void;
  onPoint: (move: Choice | null) => void;
}

/** Moves in words, each a button that plays it. */
export function MoveButtons(props: MoveButtonsProps): JSX.Element {
  const { label, moves, count, takesFocus, onPlay, onPoint } = props;
  const [shownCount, setShownCount] = useState(FIRST_SHOWN);
  const group = useRef<HTMLDivElement>(null);
  const firstKey = moves[0]?.key;
  useLayoutEffect(() => {
    if (!takesFocus) return undefined;
    const before = document.activeElement;
    const buttons = group.current;
    buttons?.querySelector("button")?.focus();
    return () => {
      const hasFocus = buttons?.contains(document.activeElement) || document.activeElement === document.body;
      if (hasFocus && before instanceof HTMLElement) before.focus();
    };
  }, [takesFocus, firstKey]);

  const winningKeys = new Set(props.winning?.map(({ key }) => key));
  const isCut = count && BigInt(count) > moves.length;
  return (
    <div class="move-buttons" role="group" aria-label={label} ref={group}>
      <p role="status">
        {label}
        {count && <span class="count">{grouped(count)}</span>}
      </p>
      {moves.slice(0, shownCount).map((move) => (
        <button
          key={move.key}
          type="button"
          class={classes("chip", (!props.winning || winningKeys.has(move.key)) && "winning")}
          onClick={() => onPlay(move)}
          onPointerEnter={() => onPoint(move)}
          onPointerLeave={() => onPoint(null)}
          onFocus={() => onPoint(move)}
          onBlur={() => onPoint(null)}
        >
          {move.words}
          {winningKeys.has(move.key) && <span class="unseen">, a winning move</span>}
        </button>
      ))}
      {moves.length > shownCount && (
        <button type="button" class="chip more" onClick={() => setShownCount(shownCount * GROWTH)}>
          Show more
        </button>
      )}
      {isCut && <p class="help">The first {grouped(moves.length)} are listed and marked.</p>}
    </div>
  );
}
