import type { JSX } from "preact";
import type { Findings } from "../engine/protocol";
import type { Asking } from "../engine/useAnswer";
import { download } from "../widgets/download";
import { capitalised, Prose } from "../widgets/text";
import { Work } from "../widgets/Work";

const BADGES: Record<Findings["certainty"], string> = {
  proved: "Proved",
  conjectured: "Conjectured",
  none: "No period found",
};

/** Where the library has broken a list for a terminal. The page breaks its own lines. */
const CONTINUED_LIST = /\n {4,}(?! *\d+:)/g;

/** A line of a quotient's table of elements, which keeps its columns however narrow the page. */
const TABLE_ROW = /^ +\d+: /;

interface PatternCardProps {
  asking: Asking<Findings>;
  title: string;
  isSquare: boolean;
}

export function PatternCard({ asking, title, isSquare }: PatternCardProps): JSX.Element {
  const findings = asking.answer;
  const [claim = "", ...details] = findings?.report.replace(CONTINUED_LIST, " ").trimEnd().split("\n") ?? [];
  const certificate = findings?.certificate;
  return (
    <section class="card pattern" aria-labelledby="pattern">
      <div class="card-head">
        <h2 id="pattern">Pattern</h2>
        {findings && <span class={`badge ${findings.certainty}`}>{BADGES[findings.certainty]}</span>}
      </div>
      {asking.status === "idle" && (
        <p class="help">
          {isSquare ? (
            <Prose text="A pattern is that of one sequence. Choose a family, such as `{n},0`." />
          ) : (
            "It is sought once all the values have come."
          )}
        </p>
      )}
      <Work asking={asking} label="Seeking a pattern" />
      <p role="status">{findings && <Prose text={`${capitalised(claim)}.`} />}</p>
      {details.length > 0 && (
        <pre class="details" tabIndex={0}>
          {details.map((line, index) => (
            <span key={index} class={TABLE_ROW.test(line) ? "table-row" : undefined}>{`${line}\n`}</span>
          ))}
        </pre>
      )}
      {certificate && (
        <div class="row">
          <button type="button" onClick={() => download(title, "-certificate.json", [certificate])}>
            Download the certificate
          </button>
          <p class="help">
            <code>grundy check</code> proves it again from that file.
          </p>
        </div>
      )}
    </section>
  );
}
