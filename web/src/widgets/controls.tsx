/** The controls of forms, each with its label. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

/** How long a button says that it has copied. */
const CONFIRMATION_MS = 2000;

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: readonly string[];
  isInvalid?: boolean;
  isNarrow?: boolean;
  onCommit: (value: string) => void;
}

/** A line of text, which counts once Enter is pressed or the field is left. */
export function Field({ label, value, suggestions, onCommit, ...look }: FieldProps): JSX.Element {
  const listId = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const commit = (): void => {
    if (draft !== null && draft !== value) onCommit(draft);
    setDraft(null);
  };
  return (
    <label class={classes("field", look.isNarrow && "narrow")}>
      <span>{label}</span>
      <input
        type="text"
        value={draft ?? value}
        placeholder={look.placeholder}
        list={listId}
        aria-invalid={look.isInvalid}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit();
        }}
      />
      <datalist id={listId}>
        {suggestions?.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </label>
  );
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  isLocked?: boolean;
  hint?: string;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, isLocked, hint, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch" title={hint}>
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        disabled={isLocked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface SegmentsProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: string;
  onChange: (value: Value) => void;
}

/** A choice of one among a few, side by side. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

export function CopyButton({ text, children }: { text: () => string; children: ComponentChildren }): JSX.Element {
  const [outcome, setOutcome] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(null), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      // A page that is not served by HTTPS has no clipboard.
      setOutcome("Copy it by hand");
    }
  };
  return (
    <button type="button" aria-live="polite" onClick={() => void copy()}>
      {outcome ?? children}
    </button>
  );
}

/** The value of a `class` attribute, without the names that are switched off. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
