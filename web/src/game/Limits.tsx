import type { JSX } from "preact";
import type { Link } from "../link/useAddress";
import { Field } from "../widgets/controls";

/** The limits that a message may ask the user to raise. Messages name these labels. */
export function Limits({ link: { state, go } }: { link: Link }): JSX.Element {
  return (
    <details class="limits" open={state.limit !== "" || state.positions !== "" || undefined}>
      <summary>Limits</summary>
      <div class="row">
        <Field label="Largest size" value={state.limit} placeholder="automatic" onCommit={(limit) => go({ limit })} />
        <Field
          label="Most positions"
          value={state.positions}
          placeholder="2e7"
          onCommit={(positions) => go({ positions })}
        />
      </div>
      <p>How far values are computed, and how many positions a search may look at. Write 1000, 1e6 or 2^20.</p>
    </details>
  );
}
