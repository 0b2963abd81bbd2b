import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { solver } from "../engine/channel";
import type { About, Notice, Outline } from "../engine/protocol";
import { useAnswer } from "../engine/useAnswer";
import { settingOf, type PageState } from "../link/state";
import type { Link } from "../link/useAddress";
import { Field, Segments } from "../widgets/controls";
import { grouped, Message } from "../widgets/text";
import { Work } from "../widgets/Work";
import { PatternCard } from "./PatternCard";
import { Plot } from "./plot/Plot";
import { readZoom, writeZoom } from "./plot/zoom";
import { Series } from "./series";
import { SourceCard } from "./SourceCard";
import { TableCard } from "./TableCard";

const PLOT_LABELS = [
  ["dots", "Dots"],
  ["wrapped", "Wrapped"],
] as const;

const LAST_SIZES = ["200", "1e4", "2^16", "2^20"];

/** Without a period, rows are about this many times as long as they are many, as the frame is wide. */
const ROW_ASPECT = 2;

/** But they are no longer than this, so that each residue has pixels of its own, even on a phone. */
const LONGEST_ROW = 240;

/** A growing plot is redrawn this often. More would take time from the solver on a machine with few cores. */
const REDRAW_EVERY_MS = 100;

/** A game's values, their pattern, and what can be taken away. */
export function ExploreView({ link, about }: { link: Link; about: About }): JSX.Element {
  const { state, go, amend } = link;
  const subject = { setting: settingOf(state), scope: { family: state.of, from: state.from, to: state.to } };
  const outlining = useAnswer(solver, { question: { kind: "outline" }, ...subject });
  const outline = outlining.answer;
  const { series, listen } = useSeries(outline);
  const values = useAnswer(solver, series ? { question: { kind: "values" }, ...subject } : null, listen);
  const seeksPattern = values.status === "done" && !outline?.square;
  const findings = useAnswer(solver, seeksPattern ? { question: { kind: "findings" }, ...subject } : null);

  const count = outline?.count ?? 1;
  const isWrapped = state.plot === "wrapped";
  const typedWrap = /^[1-9]\d{0,7}$/.test(state.wrap.trim()) ? Number(state.wrap) : null;
  const naturalWrap = rowLength(count, findings.answer?.period);
  const isWrapBad = state.wrap.trim() !== "" && typedWrap === null;
  const scopeField = (label: string, name: "of" | "from" | "to"): Parameters<typeof Field>[0] => ({
    label,
    value: state[name],
    onCommit: (text) => go({ [name]: text, zoom: "" } satisfies Partial<PageState>),
  });
  return (
    <div class="explore">
      <section class="card values" aria-labelledby="game-title" aria-busy={!series || values.status === "working"}>
        <div class="card-head">
          <h2 id="game-title" class="title">
            {about.title} <span class="quiet">{outline && captionOf(outline, about, state.misere)}</span>
          </h2>
        </div>
        <div class="row">
          <Field
            {...scopeField("Family", "of")}
            placeholder={outline?.family ?? (outline?.square ? "such as {n},0" : "a position with {n} in it")}
            suggestions={outline?.kinds}
          />
          <Field {...scopeField("From", "from")} placeholder="0" isNarrow />
          <Field {...scopeField("To", "to")} placeholder={outline?.last} suggestions={LAST_SIZES} isNarrow />
          {!outline?.square && (
            <Segments label="Plot" options={PLOT_LABELS} value={state.plot} onChange={(plot) => go({ plot })} />
          )}
          {!outline?.square && isWrapped && (
            <Field
              label="Row length"
              value={state.wrap}
              placeholder={String(naturalWrap)}
              isInvalid={isWrapBad}
              isNarrow
              onCommit={(wrap) => go({ wrap })}
            />
          )}
        </div>
        {isWrapped && isWrapBad && <Message tone="error" text="Row length needs a whole number from 1 to 99999999" />}
        <Work asking={outlining} label="Reading the rules" />
        {series && (
          <Plot
            series={series}
            range={readZoom(state.zoom, count)}
            wrap={series.side ?? (isWrapped ? (typedWrap ?? naturalWrap) : null)}
            onZoom={(range) => amend({ zoom: writeZoom(range, count) })}
          />
        )}
        <Work
          asking={values}
          label="Computing"
          progress={series?.filled ? { unit: "values", done: `${series.filled}`, total: `${count}` } : undefined}
        />
      </section>
      {series && (
        <>
          <PatternCard asking={findings} title={about.title} isSquare={series.side !== null} />
          <TableCard subject={subject} series={series} title={about.title} isComing={values.status === "working"} />
        </>
      )}
      {findings.answer && (
        <SourceCard subject={subject} language={state.source} onChoose={(source) => amend({ source })} />
      )}
    </div>
  );
}

/** A series for `outline`, and the listener that fills it. However fast values come, they redraw it only so often. */
function useSeries(outline: Outline | undefined): { series?: Series; listen: (notice: Notice) => void } {
  const series = useMemo(() => outline && new Series(outline), [outline]);
  const [, redraw] = useState({});
  const isDue = useRef(false);
  const listen = (notice: Notice): void => {
    if (notice.kind !== "values") return;
    series?.add(notice.offset, notice.values);
    if (isDue.current) return;
    isDue.current = true;
    setTimeout(() => {
      isDue.current = false;
      redraw({});
    }, REDRAW_EVERY_MS);
  };
  return { series, listen };
}

/** A length for the rows of `count` values. It is a multiple of any period that repeats, which then shows as stripes. */
function rowLength(count: number, period: string | null | undefined): number {
  const unit = period && Number(period) < count / 2 ? Number(period) : 1;
  return Math.max(1, Math.round(Math.min(LONGEST_ROW, Math.sqrt(count * ROW_ASPECT)) / unit)) * unit;
}

function captionOf({ family, square, first, last }: Outline, about: About, isMisere: boolean): string {
  const values = isMisere || about.is_always_misere ? "misère values" : "values";
  const of = family ?? (about.played_on === "strips" ? "empty strips" : "heaps");
  const sizes = `${grouped(first)} to ${grouped(last)}`;
  return square ? `${values}, ${square.join(" and ")} = ${sizes}` : `${values} of ${of}, n = ${sizes}`;
}
