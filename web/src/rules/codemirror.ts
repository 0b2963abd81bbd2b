/** The text editor. It is a large part of the page's script, so it is loaded only when it is first shown. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Remark } from "../engine/protocol";

export interface Problem extends Remark {
  tone: "error" | "warning";
}

type Place = NonNullable<Remark["place"]>;

export interface TextEditor {
  /** Starts afresh with another text. That is not the user's change, so it is neither reported nor undone. */
  setText: (text: string) => void;
  mark: (problems: Problem[]) => void;
  goTo: (place: Place) => void;
  destroy: () => void;
}

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent-ink)" },
  { tag: [tags.string, tags.number, tags.atom], color: "var(--ink)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

export function createEditor(parent: HTMLElement, onChange: (text: string) => void): TextEditor {
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    highlightSpecialChars(),
    bracketMatching(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    StreamLanguage.define(toml),
    syntaxHighlighting(COLOURS),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Rule file", "aria-describedby": "problems", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    setText(text) {
      if (view.state.doc.toString() !== text) view.setState(EditorState.create({ doc: text, extensions }));
    },
    mark(problems) {
      const diagnostics = problems.flatMap((problem) => diagnosticOf(view.state.doc, problem));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
    goTo(place) {
      view.dispatch({ selection: { anchor: rangeOf(view.state.doc, place).from }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}

function diagnosticOf(doc: Text, { place, tone, message }: Problem): Diagnostic[] {
  return place ? [{ ...rangeOf(doc, place), severity: tone, message: message.split("\n")[0] ?? "" }] : [];
}

/** The word or the character at `place`. The library counts characters, and the editor UTF-16 units. */
function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const line = doc.line(Math.min(place.line, doc.lines));
  const before = Array.from(line.text)
    .slice(0, place.column - 1)
    .join("");
  const word = /^(\w+|.)/u.exec(line.text.slice(before.length))?.[0] ?? "";
  const from = line.from + before.length;
  return { from, to: from + word.length };
}
