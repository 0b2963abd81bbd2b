import type { JSX } from "preact";
import type { Edit, Figure, Scene } from "../engine/protocol";
import { capitalised, grouped } from "../widgets/text";
import { GridFigure, StripFigure } from "./figures/cells";
import { GraphFigure } from "./figures/GraphFigure";
import type { FigureProps } from "./figures/spots";
import { TokensFigure } from "./figures/TokensFigure";

/** The most characters that are shown of a part that is too large to draw. */
const MOST_CHARACTERS = 400;

/** What a click does to each kind of figure: in play, and while setting up. */
const HELP: Record<Figure["kind"], [string, string]> = {
  strip: ["Click a cell to play there.", "Click a cell to change its symbol."],
  grid: ["Click a cell to play there.", "Click a cell to change its symbol."],
  tokens: [
    "Click a token to keep those before it as a heap, or a number to list its moves.",
    "Click a token to make it the last.",
  ],
  graph: ["Click what you want to take.", "Type a family or a list of edges as the position."],
  text: ["Type your move below.", "Type the position below."],
};

interface BoardProps extends Pick<FigureProps, "marks" | "onClick"> {
  scene: Scene;
  /** What one part is called. */
  noun: string;
  /** Null unless the position is being set up. */
  onEdit: ((edit: Edit) => void) | null;
}

/** Each part of a position. */
export function Board({ scene, noun, marks, onClick, onEdit }: BoardProps): JSX.Element {
  const { figures } = scene;
  const kind = figures[0]?.kind;
  return (
    <div class="board">
      {figures.map((figure, index) => {
        const part = index + 1;
        const name = `${capitalised(noun)} ${part}`;
        return (
          <div key={index} class={`part of-${figure.kind}`}>
            {figures.length > 1 && <p class="part-name">{name}</p>}
            <Drawing figure={figure} part={part} name={name} marks={marks} onClick={onClick} />
            {onEdit && <PartTools figure={figure} part={part} name={name.toLowerCase()} onEdit={onEdit} />}
          </div>
        );
      })}
      {scene.parts_not_drawn > 0 && <p class="help">And {grouped(scene.parts_not_drawn)} more, which are not drawn.</p>}
      {onEdit && (
        <p class="help">
          <button type="button" onClick={() => onEdit({ kind: "add" })}>
            Add a {noun}
          </button>
        </p>
      )}
      <p class="help">{kind ? (onEdit || !scene.ending) && HELP[kind][onEdit ? 1 : 0] : "Nothing is left."}</p>
    </div>
  );
}

function Drawing({ figure, ...props }: FigureProps & { figure: Figure }): JSX.Element {
  switch (figure.kind) {
    case "strip":
      return <StripFigure {...props} cells={figure.cells} empty={figure.empty} isRing={figure.is_ring} />;
    case "grid":
      return <GridFigure {...props} rows={figure.rows} empty={figure.empty} />;
    case "tokens":
      return <TokensFigure {...props} rows={figure.rows} />;
    case "graph":
      return <GraphFigure {...props} graph={figure} />;
    case "text":
      return (
        <p class="undrawn">
          {figure.text.slice(0, MOST_CHARACTERS)}
          {figure.text.length > MOST_CHARACTERS && "…"}
        </p>
      );
  }
}

/** What can grow and shrink in `figure`, in the order of an edit's dimensions. */
function dimensionsOf(figure: Figure): string[] {
  if (figure.kind === "strip") return ["cells"];
  if (figure.kind === "grid") return ["columns", "rows"];
  return figure.kind === "tokens" ? figure.rows.map(({ name }) => name ?? "tokens") : [];
}

interface PartToolsProps {
  figure: Figure;
  part: number;
  name: string;
  onEdit: (edit: Edit) => void;
}

function PartTools({ figure, part, name, onEdit }: PartToolsProps): JSX.Element {
  const step = (dimension: number, label: string, grows: boolean): JSX.Element => (
    <button
      type="button"
      aria-label={`${grows ? "More" : "Fewer"} ${label} in ${name}`}
      onClick={() => onEdit({ kind: "resize", part, dimension, grows })}
    >
      {grows ? "+" : "−"}
    </button>
  );
  return (
    <div class="row part-tools">
      {dimensionsOf(figure).map((label, dimension) => (
        <span key={label} class="stepper">
          {step(dimension, label, false)}
          {label}
          {step(dimension, label, true)}
        </span>
      ))}
      <button type="button" aria-label={`Remove ${name}`} onClick={() => onEdit({ kind: "remove", part })}>
        Remove
      </button>
    </div>
  );
}
