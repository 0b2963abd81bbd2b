import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Graph, Spot } from "../../engine/protocol";
import { classes } from "../../widgets/controls";
import { pairId } from "../marks";
import { layOut, type Point, type Structure } from "./layout";
import { SpotButton, SpotGroup, type FigureProps } from "./spots";

/** A graph with more vertices than this gets smaller ones. */
const MOST_LARGE_VERTICES = 30;

/** The most neighbours that a screen reader is told of. */
const MOST_NEIGHBOURS_NAMED = 8;

/** An arrow's head is this far along its edge. The middle is where edges most often cross. */
const HEAD_PLACE = 0.62;

const ORIGIN: Point = { x: 0, y: 0 };

/** Vertices are buttons, over a drawing of the edges. What has been taken stays faintly in its place. */
export function GraphFigure({ part, name, graph, marks, onClick }: FigureProps & { graph: Graph }): JSX.Element {
  const { vertices, edges } = graph;
  const structure = JSON.stringify({ names: vertices.map((each) => each.name), edges, isDirected: graph.is_directed });
  const { points, width, height } = useMemo(() => layOut(JSON.parse(structure) as Structure), [structure]);
  const headId = useId();
  const spotOf = (vertex: number): Spot => ({ part, row: 1, column: vertex + 1 });
  const isLeft = (ends: number[]): boolean => ends.every((end) => vertices[end]?.is_taken === false);

  const describe = (vertex: number): string => {
    const own = edges.filter(
      (ends) => isLeft(ends) && (graph.is_directed ? ends[0] === vertex : ends.includes(vertex)),
    );
    const names = own.map(([from, to]) => vertices[from === vertex ? to : from]?.name);
    if (names.length === 0) return "";
    const others = names.length > MOST_NEIGHBOURS_NAMED ? `${names.length} vertices` : names.join(" ");
    return `, ${graph.is_directed ? "leads" : "joined"} to ${others}`;
  };

  return (
    <SpotGroup
      label={name}
      class={classes("graph", vertices.length > MOST_LARGE_VERTICES && "dense")}
      style={{ "--width": width, "--height": height }}
    >
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <marker
          id={headId}
          viewBox="-1 -1 2 2"
          markerWidth="0.2"
          markerHeight="0.2"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M-1 -0.8 L1 0 L-1 0.8 Z" />
        </marker>
        {edges.map(([from, to], index) => {
          const path = edgePath(points[from] ?? ORIGIN, points[to] ?? ORIGIN);
          const isWinning = marks.winningPairs.has(pairId([spotOf(from), spotOf(to)]));
          const isThere = isLeft([from, to]);
          return (
            <g key={index} class={classes("edge", !isThere && "taken", isWinning && "winning")}>
              <path d={path} marker-mid={graph.is_directed && isThere ? `url(#${headId})` : undefined} />
              {graph.takes_edges && isThere && (
                <path class="target" d={path} onClick={() => onClick(spotOf(from), spotOf(to))} />
              )}
            </g>
          );
        })}
      </svg>
      {vertices.map((vertex, index) => {
        const { x, y } = points[index] ?? ORIGIN;
        return (
          <SpotButton
            key={index}
            spot={spotOf(index)}
            label={`Vertex ${vertex.name}${vertex.is_taken ? ", taken" : describe(index)}`}
            class={classes("vertex", vertex.is_taken && "taken")}
            style={{ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }}
            marks={marks}
            onClick={onClick}
          >
            <span title={vertex.name}>{vertex.name}</span>
          </SpotButton>
        );
      })}
    </SpotGroup>
  );
}

/** A straight line with a point for an arrow's head, or a loop above a vertex. */
function edgePath(from: Point, to: Point): string {
  if (from === to) return `M${from.x} ${from.y} c-0.6 -0.65 0.6 -0.65 0 0`;
  const head = { x: from.x + HEAD_PLACE * (to.x - from.x), y: from.y + HEAD_PLACE * (to.y - from.y) };
  return `M${from.x} ${from.y} L${head.x} ${head.y} L${to.x} ${to.y}`;
}
