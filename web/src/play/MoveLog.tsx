import type { JSX } from "preact";
import type { Mode } from "../link/state";
import { playerOf } from "./turns";

export function MoveLog({ mode, played }: { mode: Mode; played: string[] }): JSX.Element {
  return (
    <section class="card" aria-labelledby="moves-so-far">
      <h2 id="moves-so-far">Moves so far</h2>
      <ol class="move-log">
        {played.map((words, index) => (
          <li key={index}>
            <span class="quiet">{playerOf(mode, index)}</span> {words}
          </li>
        ))}
      </ol>
    </section>
  );
}
