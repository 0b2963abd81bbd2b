import { useEffect, useState } from "preact/hooks";
import { readAddress, writeAddress, type Reading } from "./address";
import type { PageState } from "./state";

/** Safari refuses more than 100 changes of address in 30 seconds, which typing or zooming would pass. */
const AMEND_EVERY_MS = 320;

/** The page's state, and the two ways to change it. */
export interface Link {
  state: PageState;
  /** Makes a change that Back undoes. */
  go: (change: Partial<PageState>) => void;
  /** Makes a change that is part of the last one. */
  amend: (change: Partial<PageState>) => void;
}

let current = readAddress(location.hash);
let show: (reading: Reading) => void = () => undefined;
let pause: number | undefined;
let isBehind = false;

function change(fields: Partial<PageState>, damage: string | null): void {
  current = { state: { ...current.state, ...fields }, damage };
  show(current);
}

function catchUp(): void {
  if (isBehind) history.replaceState(null, "", writeAddress(current.state));
  isBehind = false;
}

function go(fields: Partial<PageState>): void {
  catchUp();
  change(fields, null);
  const address = writeAddress(current.state);
  if (address !== location.hash) history.pushState(null, "", address);
}

function amend(fields: Partial<PageState>): void {
  change(fields, current.damage);
  isBehind = true;
  if (pause === undefined) catchUpAndPause();
}

function catchUpAndPause(): void {
  pause = isBehind ? window.setTimeout(catchUpAndPause, AMEND_EVERY_MS) : undefined;
  catchUp();
}

addEventListener("popstate", () => {
  isBehind = false;
  current = readAddress(location.hash);
  show(current);
});

/** Keeps the page and its address in step. Only the root of the page calls it. */
export function useAddress(): Link & Pick<Reading, "damage"> {
  const [reading, setReading] = useState(current);
  useEffect(() => {
    show = setReading;
    setReading(current);
  }, []);
  return { ...reading, go, amend };
}
