/** What all figures are made of: a button for each spot, in a group that is one stop for the Tab key. */

import type { ComponentChildren, CSSProperties, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Spot } from "../../engine/protocol";
import { classes } from "../../widgets/controls";
import { idOf, type Marks } from "../marks";

export interface FigureProps {
  part: number;
  /** What the part is called, as in "Heap 2". */
  name: string;
  marks: Marks;
  /** An edge is clicked as its two ends. */
  onClick: (spot: Spot, ...further: Spot[]) => void;
}

interface SpotButtonProps extends Pick<FigureProps, "marks" | "onClick"> {
  spot: Spot;
  label: string;
  class: string;
  style?: CSSProperties;
  children?: ComponentChildren;
}

export function SpotButton({ spot, label, marks, onClick, ...look }: SpotButtonProps): JSX.Element {
  const id = idOf(spot);
  const component = marks.components.get(id);
  const isPicked = marks.picked.has(id);
  const isReachable = marks.reachable.has(id) && !isPicked;
  const remarks = [
    component && `in part ${component.name}`,
    marks.winning.has(id) && "winning move",
    isPicked && "picked",
    isReachable && "continues the move",
  ];
  return (
    <button
      type="button"
      class={classes(
        "spot",
        look.class,
        component && `tint-${component.tint}`,
        marks.winning.has(id) && "winning",
        marks.last.has(id) && "last",
        (isPicked || marks.previewed.has(id)) && "picked",
        isReachable && "reachable",
      )}
      style={look.style}
      data-component={component?.name}
      aria-label={[label, ...remarks].filter(Boolean).join(", ")}
      onClick={() => onClick(spot)}
    >
      {look.children}
    </button>
  );
}

interface SpotGroupProps {
  label: string;
  class: string;
  style?: CSSProperties;
  children: ComponentChildren;
}

/** Spots among which the arrow keys move. */
export function SpotGroup({ label, children, ...look }: SpotGroupProps): JSX.Element {
  const group = useRef<HTMLDivElement>(null);
  const place = useRef(0);
  const spots = (): HTMLElement[] => [...(group.current?.querySelectorAll<HTMLElement>(".spot") ?? [])];
  const keepOneStop = (): void => {
    spots().forEach((spot, index, all) => {
      const wanted = index === Math.min(place.current, all.length - 1) ? "0" : "-1";
      if (spot.getAttribute("tabindex") !== wanted) spot.setAttribute("tabindex", wanted);
    });
  };
  useLayoutEffect(keepOneStop);
  return (
    <div
      {...look}
      ref={group}
      role="toolbar"
      aria-label={label}
      onFocusIn={(event) => {
        place.current = Math.max(0, spots().indexOf(event.target as HTMLElement));
        keepOneStop();
      }}
      onKeyDown={(event) => {
        const next = event.altKey || event.metaKey ? undefined : neighbour(spots(), place.current, event.key);
        if (next) event.preventDefault();
        next?.focus();
      }}
    >
      {children}
    </div>
  );
}

/** The spot to which `key` leads from number `place`. Up and down go by where the spots lie on the screen. */
function neighbour(spots: HTMLElement[], place: number, key: string): HTMLElement | undefined {
  const inOrder: Partial<Record<string, number>> = {
    ArrowLeft: place - 1,
    ArrowRight: place + 1,
    Home: 0,
    End: spots.length - 1,
  };
  const index = inOrder[key];
  if (index !== undefined) return spots[index];
  const from = spots[place]?.getBoundingClientRect();
  if (!from || (key !== "ArrowUp" && key !== "ArrowDown")) return undefined;
  const direction = key === "ArrowDown" ? 1 : -1;
  const ahead = spots
    .map((spot) => ({ spot, box: spot.getBoundingClientRect() }))
    .filter(({ box }) => (box.y - from.y) * direction > from.height / 2);
  const distance = ({ box }: { box: DOMRect }): number => Math.hypot(box.x - from.x, box.y - from.y);
  return ahead.sort((a, b) => distance(a) - distance(b))[0]?.spot;
}
