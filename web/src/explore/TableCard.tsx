import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { referee, solver, type Channel } from "../engine/channel";
import type { FileFormat, Subject } from "../engine/protocol";
import { useAnswer } from "../engine/useAnswer";
import { download } from "../widgets/download";
import { grouped } from "../widgets/text";
import { Work } from "../widgets/Work";
import { GAP, type Series } from "./series";

const FORMATS: { format: FileFormat; label: string; ending: string }[] = [
  { format: "csv", label: "CSV", ending: ".csv" },
  { format: "json", label: "JSON", ending: ".json" },
  { format: "bfile", label: "OEIS b-file", ending: "-b-file.txt" },
];

/** How many values are shown as text: enough to look a sequence up by. */
const FIRST_VALUES = 30;

interface TableCardProps {
  subject: Subject;
  series: Series;
  title: string;
  isComing: boolean;
}

/** A file that is being written. */
interface Order {
  series: Series;
  channel: Channel;
  format: FileFormat;
  ending: string;
  parts: BlobPart[];
}

/** The first values, and all that have come as a file. */
export function TableCard({ subject, series, title, isComing }: TableCardProps): JSX.Element {
  const [lastOrder, setOrder] = useState<Order | null>(null);
  const order = lastOrder?.series === series ? lastOrder : null;
  // A run that was stopped gives the table as far as it came.
  const to = series.side ? subject.scope.to : String(series.first + BigInt(series.filled - 1));
  const scope = series.filled === series.values.length ? subject.scope : { ...subject.scope, to };
  const asking = useAnswer(
    order?.channel ?? solver,
    order && { question: { kind: "file", format: order.format }, ...subject, scope },
    (notice) => {
      if (notice.kind === "bytes") order?.parts.push(notice.bytes);
    },
  );
  useEffect(() => {
    if (!order || asking.status === "working") return;
    if (asking.status === "done") download(title, order.ending, order.parts);
    if (asking.status !== "failed") setOrder(null);
  }, [order, asking.status, title]);

  const shown = series.values.subarray(0, Math.min(series.filled, series.side ?? FIRST_VALUES, FIRST_VALUES));
  const first = Array.from(shown, (value) => (value === GAP ? "–" : value));
  const canOrder = !isComing && series.filled > 0 && asking.status !== "working";
  const formats = FORMATS.filter(({ format }) => format !== "bfile" || !series.side);
  return (
    <section class="card value-table" aria-labelledby="value-table">
      <h2 id="value-table">Table</h2>
      <p class="first-values">
        {first.join(", ")}
        {series.values.length > first.length && ", …"}
      </p>
      <p class="help">{isComing ? "Values are still coming." : `Download ${grouped(series.filled)} values as`}</p>
      <div class="row">
        {formats.map(({ format, label, ending }) => (
          <button
            key={format}
            type="button"
            aria-disabled={!canOrder}
            onClick={() => {
              // The solver has the values at hand, but may be seeking a pattern for a long time yet.
              const channel = solver.isBusy ? referee : solver;
              if (canOrder) setOrder({ series, channel, format, ending, parts: [] });
            }}
          >
            {label}
          </button>
        ))}
      </div>
      <Work asking={asking} label="Writing" />
    </section>
  );
}
