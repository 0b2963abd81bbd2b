import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { classes } from "../../widgets/controls";
import { grouped } from "../../widgets/text";
import { GAP, type Range, type Series } from "../series";
import { dotsOf, rowsOf, within, type Place } from "./projection";
import { usePainting, useSize } from "./useCanvas";
import { fitted, scaled } from "./zoom";

/** How much one press of a button or a key zooms. */
const ZOOM_FACTOR = 2;

/** How far the wheel turns for as much, in pixels: about two notches. */
const WHEEL_PER_ZOOM = 200;

/** A drag over less of the frame than this is a click. */
const LEAST_DRAG = 0.02;

interface PlotProps {
  series: Series;
  range: Range;
  /** The length of a row, or null for dots. */
  wrap: number | null;
  onZoom: (range: Range) => void;
}

/** The values, with a read-out that follows the pointer or the arrow keys. */
export function Plot({ series, range, wrap, onZoom }: PlotProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const projection = wrap === null ? dotsOf(series, range, size) : rowsOf(series, range, wrap, size);
  usePainting(canvas, series, projection, size);

  const [pointed, setPointed] = useState<number | null>(null);
  const [drag, setDrag] = useState<{ from: Place; to: Place } | null>(null);
  const count = series.values.length;
  const length = range.end - range.start;
  const cursor = within(projection.range, pointed ?? 0);
  const zoom = (factor: number, anchor: number): void => onZoom(scaled(range, factor, anchor, count));
  const pan = (by: number): void => onZoom(fitted(range.start + by, length, count));
  const middle = (range.start + range.end) / 2;

  const moveCursor = (wanted: number): void => {
    const index = within({ start: 0, end: count }, wanted);
    setPointed(index);
    if (index !== within(projection.range, index)) pan(index - within(range, index));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const stride = wrap ?? -1;
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => moveCursor(cursor - 1),
      ArrowRight: () => moveCursor(cursor + 1),
      ArrowUp: () => moveCursor(cursor - stride),
      ArrowDown: () => moveCursor(cursor + stride),
      PageUp: () => moveCursor(cursor - Math.ceil(length / ZOOM_FACTOR)),
      PageDown: () => moveCursor(cursor + Math.ceil(length / ZOOM_FACTOR)),
      Home: () => moveCursor(0),
      End: () => moveCursor(series.filled - 1),
      "+": () => zoom(1 / ZOOM_FACTOR, cursor),
      "=": () => zoom(1 / ZOOM_FACTOR, cursor),
      "-": () => zoom(ZOOM_FACTOR, cursor),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  };

  const placeOf = ({ clientX, clientY }: MouseEvent): Place => {
    const box = canvas.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
  };
  const band = drag && bandOf(drag.from, drag.to, wrap !== null);
  const endDrag = (): void => {
    setDrag(null);
    if (!band) return;
    const start = projection.indexAt({ x: band.left, y: band.top });
    const last = projection.indexAt({ x: band.right, y: band.bottom });
    onZoom(fitted(start, last + 1 - start, count));
  };

  const mark = projection.placeOf(cursor);
  const readOut = readOutOf(series, cursor);
  const button = (label: string, sign: string, isPossible: boolean, act: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={label} aria-disabled={!isPossible} onClick={act}>
      {sign}
    </button>
  );
  return (
    <div class={classes("plot", wrap !== null && "wrapped", series.side !== null && "square")}>
      <div class="row plot-bar">
        <p class="read-out" aria-hidden="true">
          {pointed === null ? <span class="quiet">Point to read a value, and drag to zoom.</span> : readOut}
        </p>
        <div class="row zoom">
          {button("Earlier", "‹", range.start > 0, () => pan(-length / ZOOM_FACTOR))}
          {button("Later", "›", range.end < count, () => pan(length / ZOOM_FACTOR))}
          {button("Zoom in", "+", true, () => zoom(1 / ZOOM_FACTOR, middle))}
          {button("Zoom out", "−", length < count, () => zoom(ZOOM_FACTOR, middle))}
          {button("Show all", "All", length < count, () => onZoom({ start: 0, end: count }))}
        </div>
      </div>
      <p class="axis-title down" aria-hidden="true">
        {projection.down.title}
      </p>
      <div class="ticks down" aria-hidden="true">
        {projection.down.ticks.map(({ at, label }) => (
          <span key={label} style={{ top: percent(at) }}>
            {label}
          </span>
        ))}
        <i>{projection.down.ticks.at(-1)?.label}</i>
      </div>
      <div
        class="frame"
        role="slider"
        tabIndex={0}
        aria-label="Plot of the values. Arrow keys read them, and plus and minus zoom."
        aria-valuemin={0}
        aria-valuemax={count - 1}
        aria-valuenow={cursor}
        aria-valuetext={readOut}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ from: placeOf(event), to: placeOf(event) });
          setPointed(projection.indexAt(placeOf(event)));
        }}
        onPointerMove={(event) => {
          if (drag) setDrag({ ...drag, to: placeOf(event) });
          setPointed(projection.indexAt(placeOf(event)));
        }}
        onPointerUp={endDrag}
        onPointerCancel={() => setDrag(null)}
        onWheel={(event) => {
          // A pinch comes as a wheel with Ctrl. The plain wheel goes on scrolling the page.
          if (!event.ctrlKey) return;
          event.preventDefault();
          zoom(ZOOM_FACTOR ** (event.deltaY / WHEEL_PER_ZOOM), cursor);
        }}
      >
        {wrap === null && projection.down.ticks.map(({ at }) => <hr key={at} style={{ top: percent(at) }} />)}
        <canvas ref={canvas} />
        {band && (
          <div
            class="band"
            style={{ inset: [band.top, 1 - band.right, 1 - band.bottom, band.left].map(percent).join(" ") }}
          />
        )}
        {pointed !== null && <div class="cursor" style={{ left: percent(mark.x), top: percent(mark.y) }} />}
      </div>
      <div class="ticks across" aria-hidden="true">
        {projection.across.ticks.map(({ at, label }) => (
          <span key={label} style={{ left: percent(at) }}>
            {label}
          </span>
        ))}
      </div>
      <p class="axis-title across" aria-hidden="true">
        {projection.across.title}
      </p>
      <p class="legend">
        <span class="swatch losing" /> 0, a loss <span class="swatch winning" />
        {wrap === null || projection.top === 1 ? "a win" : `1 to ${grouped(projection.top)}`}
      </p>
    </div>
  );
}

/** What a drag covers: some sizes across the frame or, where values are in rows, some of those. Null for a click. */
function bandOf(from: Place, to: Place, isOfRows: boolean): Pick<DOMRect, "left" | "right" | "top" | "bottom"> | null {
  const ends = isOfRows ? [from.y, to.y] : [from.x, to.x];
  const [low, high] = [Math.max(0, Math.min(...ends)), Math.min(1, Math.max(...ends))];
  if (high - low < LEAST_DRAG) return null;
  return isOfRows ? { left: 0, right: 1, top: low, bottom: high } : { left: low, right: high, top: 0, bottom: 1 };
}

function readOutOf(series: Series, index: number): string {
  const { side } = series;
  const size = side ? `${Math.floor(index / side)}, ${index % side}` : grouped(series.first + BigInt(index));
  const value = series.values[index] ?? GAP;
  if (index >= series.filled) return `G(${size}) is not computed yet`;
  return value === GAP ? `G(${size}): can be won at once` : `G(${size}) = ${grouped(value)}`;
}

function percent(fraction: number): string {
  return `${100 * fraction}%`;
}
