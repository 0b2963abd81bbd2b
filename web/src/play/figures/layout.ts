/** Where the vertices of a graph are drawn. The unit is about the distance between two that are next to each other. */

import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

export interface Point {
  x: number;
  y: number;
}

export interface Structure {
  names: string[];
  edges: [number, number][];
  isDirected: boolean;
}

/** The room round the outermost vertices. */
const MARGIN = 0.5;

// The forces are tuned for d3's own scale, on which an edge is some tens long. With its default cooling a simulation
// has come to rest after 300 ticks.
const FORCE_UNIT = 40;
const REPULSION = -220;
const PULL_TO_CENTRE = 0.06;
const TICKS = 300;

/** The least radius of an inner cycle, and how far outside it the outer one lies. */
const INNER_RADIUS = 1.2;

export function layOut(graph: Structure): { points: Point[]; width: number; height: number } {
  const points = onBoard(graph) ?? (graph.isDirected ? inLevels(graph) : (inTwoCycles(graph) ?? byForces(graph)));
  const left = Math.min(...points.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...points.map(({ y }) => y)) - MARGIN;
  const moved = points.map(({ x, y }) => ({ x: x - left, y: y - top }));
  return {
    points: moved,
    width: Math.max(MARGIN, ...moved.map(({ x }) => x)) + MARGIN,
    height: Math.max(MARGIN, ...moved.map(({ y }) => y)) + MARGIN,
  };
}

/** For vertices that are named as cells, such as `r2c3`. */
function onBoard({ names }: Structure): Point[] | undefined {
  const cells = names.map((name) => /^r(\d{1,3})c(\d{1,3})$/.exec(name));
  if (!cells.every((cell) => cell !== null)) return undefined;
  return cells.map((cell) => ({ x: Number(cell[2]), y: Number(cell[1]) }));
}

/** For vertices that are named as those of `petersen`: an outer `u1` for each inner `v1`. */
function inTwoCycles({ names }: Structure): Point[] | undefined {
  const count = names.length / 2;
  const places = names.map((name) => /^([uv])([1-9]\d*)$/.exec(name));
  if (!places.every((place) => place !== null) || places.some((place) => Number(place[2]) > count)) return undefined;
  const inner = Math.max(INNER_RADIUS, count / (2 * Math.PI));
  return places.map((place) => {
    const radius = place[1] === "v" ? inner : inner + INNER_RADIUS;
    const angle = (2 * Math.PI * (Number(place[2]) - 1)) / count;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
}

/** For a graph with no cycle: every edge leads down, and each vertex lies near those that lead to it. */
function inLevels({ names, edges }: Structure): Point[] {
  const depths = names.map(() => 0);
  // No path has more edges than there are vertices.
  for (let round = 0; round < names.length; round++) {
    for (const [from, to] of edges) depths[to] = Math.max(depths[to] ?? 0, (depths[from] ?? 0) + 1);
  }
  const points = depths.map((y) => ({ x: 0, y }));
  for (let depth = 0; depth <= Math.max(...depths); depth++) {
    const level = points.filter(({ y }) => y === depth);
    for (const point of level) {
      const above = edges.filter(([, to]) => points[to] === point).map(([from]) => points[from]?.x ?? 0);
      point.x = above.reduce((sum, x) => sum + x / above.length, 0);
    }
    level.sort((a, b) => a.x - b.x).forEach((point, index) => (point.x = index - (level.length - 1) / 2));
  }
  return points;
}

/** The vertices start round a circle, in the order of their names, so that a path or a cycle has no crossing. */
function byForces({ names, edges }: Structure): Point[] {
  const radius = (FORCE_UNIT * names.length) / (2 * Math.PI);
  const nodes = names.map((_, index) => {
    const angle = (2 * Math.PI * index) / names.length;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
  const links = edges.filter(([from, to]) => from !== to).map(([source, target]) => ({ source, target }));
  forceSimulation(nodes)
    .force("edges", forceLink(links).distance(FORCE_UNIT))
    .force("repulsion", forceManyBody().strength(REPULSION))
    .force("room", forceCollide(FORCE_UNIT / 2))
    .force("x", forceX().strength(PULL_TO_CENTRE))
    .force("y", forceY().strength(PULL_TO_CENTRE))
    .stop()
    .tick(TICKS);
  return nodes.map(({ x, y }) => ({ x: x / FORCE_UNIT, y: y / FORCE_UNIT }));
}
