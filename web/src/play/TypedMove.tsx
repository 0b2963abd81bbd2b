import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Prose } from "../widgets/text";

interface TypedMoveProps {
  howTo: string;
  /** A move leaves the field only once this changes, so that a refused one can be mended. */
  moveCount: number;
  onSubmit: (text: string) => void;
}

/** A move as `grundy play` reads it. It is the only way to move in a part that is too large to draw. */
export function TypedMove({ howTo, moveCount, onSubmit }: TypedMoveProps): JSX.Element {
  const [text, setText] = useState("");
  const submitted = useRef("");
  useLayoutEffect(() => {
    const played = submitted.current;
    submitted.current = "";
    setText((typed) => (typed.startsWith(played) ? typed.slice(played.length) : typed));
  }, [moveCount]);
  return (
    <div class="typed-move">
      <label class="field">
        <span>Type a move</span>
        <input
          type="text"
          value={text}
          aria-describedby="how-to-type"
          enterkeyhint="go"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !text.trim()) return;
            submitted.current = text;
            onSubmit(text);
          }}
        />
      </label>
      <p id="how-to-type" class="help">
        <Prose text={`${howTo}.`} />
      </p>
    </div>
  );
}
