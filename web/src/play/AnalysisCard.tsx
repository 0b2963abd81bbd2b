import type { ComponentChildren, JSX } from "preact";
import type { Analysis, Row } from "../engine/protocol";
import type { Asking } from "../engine/useAnswer";
import { classes } from "../widgets/controls";
import { capitalised } from "../widgets/text";
import { Work } from "../widgets/Work";
import { tintOf } from "./marks";

/** Longer binary numbers do not fit beside their values, and nobody adds them by eye. */
const MOST_BITS = 12;

interface AnalysisCardProps {
  asking: Asking<Analysis>;
  /** Whether it will be asked for shortly. */
  isAwaited: boolean;
  isOver: boolean;
  /** The winning moves. */
  children: ComponentChildren;
}

/** Who wins, and the independent parts whose values say why. */
export function AnalysisCard({ asking, isAwaited, isOver, children }: AnalysisCardProps): JSX.Element {
  const isComing = asking.status === "working" || isAwaited;
  // The last analysis keeps its room while the next is found, so that the page does not jump.
  const shown = isComing ? asking.latest : asking.answer;
  return (
    <section class="card analysis" aria-labelledby="who-wins" aria-busy={isComing}>
      <h2 id="who-wins">Who wins</h2>
      <Work asking={asking} label="Solving" />
      {asking.status === "idle" && !isComing && <p class="help">There is no position to solve yet.</p>}
      {shown && isOver && <p class="verdict">The game is over.</p>}
      {shown && !isOver && (
        <div class={classes("stack", isComing && "awaited")} aria-hidden={isComing}>
          <p class={`verdict ${shown.outcome}`}>
            <strong>{capitalised(shown.outcome)}</strong> for the player to move
            {shown.value !== null && <span class="value"> value {shown.value}</span>}
          </p>
          {shown.rows.length > 0 && <Components analysis={shown} />}
          {shown.sentences.length > 0 && <p class="help">{shown.sentences.join(" ")}</p>}
          {shown.rows.length > 0 && shown.rows.every(({ spots }) => spots.length > 0) && (
            <p class="help">Each letter marks a game of its own. The rest is taken, or never worth playing.</p>
          )}
        </div>
      )}
      {children}
    </section>
  );
}

function Components({ analysis: { headings, rows, total } }: { analysis: Analysis }): JSX.Element {
  const bits = Math.max(...rows.map(({ binary }) => binary?.length ?? 0));
  const showsBinary = bits > 0 && bits <= MOST_BITS;
  const cells = ({ extent, entry, binary }: Row): JSX.Element => (
    <>
      <td>{extent}</td>
      <td class="number">{entry}</td>
      {showsBinary && <td class="number binary">{binary?.padStart(bits, "0")}</td>}
    </>
  );
  return (
    <table aria-label="Independent parts">
      <thead>
        <tr>
          <th scope="col">{headings[0]}</th>
          <th scope="col">{headings[1]}</th>
          <th scope="col" class="number">
            {headings[2]}
          </th>
          {showsBinary && (
            <th scope="col" class="number">
              binary
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">
              <span class={classes("name", row.spots.length > 0 && `tint-${tintOf(index)}`)}>{row.name}</span>
            </th>
            {cells(row)}
          </tr>
        ))}
      </tbody>
      {total && (
        <tfoot>
          <tr>
            <th scope="row">{total.name}</th>
            {cells(total)}
          </tr>
        </tfoot>
      )}
    </table>
  );
}
