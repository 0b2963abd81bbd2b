import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Message } from "../widgets/text";
import type { Problem, TextEditor } from "./codemirror";

interface EditorProps {
  text: string;
  /** What is wrong with `text`. Undefined until that is known. */
  problems: Problem[] | undefined;
  onChange: (text: string) => void;
}

/** A rule file, with its errors and warnings marked in it and listed under it. */
export function Editor({ text, problems, onChange }: EditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<TextEditor | null>(null);
  const [hasFailed, setHasFailed] = useState(false);
  const change = useRef(onChange);
  change.current = onChange;
  useEffect(() => {
    const made = import("./codemirror").then(
      ({ createEditor }) => parent.current && createEditor(parent.current, (typed) => change.current(typed)),
    );
    made.then(setEditor, () => setHasFailed(true));
    return () => void made.then((each) => each?.destroy(), console.error);
  }, []);
  useLayoutEffect(() => editor?.setText(text), [editor, text]);

  // The last list stays until the next is known, so that it does not flicker at each key.
  const listed = useRef<Problem[]>([]);
  listed.current = problems ?? listed.current;
  const marked = problems && JSON.stringify(problems);
  useEffect(() => {
    if (marked) editor?.mark(JSON.parse(marked) as Problem[]);
  }, [editor, marked, text]);

  return (
    <>
      <div class="editor" ref={parent} />
      {hasFailed && <Message tone="error" text="The editor could not be loaded. Reload the page to try again." />}
      <div id="problems" class="stack">
        {listed.current.map(({ tone, message, place }) => (
          <Message key={message} tone={tone} text={message.split("\n")[0] ?? ""}>
            {place && (
              <button type="button" onClick={() => editor?.goTo(place)}>
                Go to line {place.line}
              </button>
            )}
          </Message>
        ))}
        {listed.current.length === 0 && text !== "" && (
          <p class="sound" role="status">
            ✓ The rules are sound.
          </p>
        )}
      </div>
    </>
  );
}
