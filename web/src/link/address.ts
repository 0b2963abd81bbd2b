/** The page's state as the part of an address after `#`, which no server sees. docs/web.md describes the format. */

import { DEFAULTS, MODES, PLOTS, SOURCES, VIEWS, type PageState } from "./state";

const VERSION = "1";

/** The last word of a link that has a version. Without it, a board that was cut short would pass for another. */
const END = "end";

/** The most of a link's own text that a message quotes. */
const QUOTED_CHARACTERS = 40;

const CHOICES: Partial<Record<string, readonly string[]>> = { view: VIEWS, mode: MODES, plot: PLOTS, source: SOURCES };

export interface Reading {
  /** As much as could be read. */
  state: PageState;
  /** What is wrong with the rest. */
  damage: string | null;
}

export function writeAddress(state: PageState): string {
  const pairs = [`v=${VERSION}`];
  for (const name of Object.keys(DEFAULTS) as (keyof PageState)[]) {
    const value = state[name];
    if (Array.isArray(value)) pairs.push(...value.map((move) => `move=${encode(move)}`));
    else if (value === DEFAULTS[name]) continue;
    else if (value === true) pairs.push(name);
    else pairs.push(`${name}=${encode(String(value))}`);
  }
  return `#${[...pairs, END].join("&")}`;
}

export function readAddress(hash: string): Reading {
  const state: PageState = { ...DEFAULTS, moves: [] };
  const pairs = hash.replace(/^#/, "").split("&").filter(Boolean);
  const faults: string[] = [];
  if (pairs[0]?.startsWith("v=")) {
    if (pairs.shift() !== `v=${VERSION}`) faults.push("it is of a version that this page does not know");
    else if (pairs.at(-1) !== END) faults.push("it has been cut short");
  }
  for (const pair of pairs.filter((each) => each !== END)) {
    const fault = readPair(state, pair);
    if (fault) faults.push(fault);
  }
  return { state, damage: faults[0] ?? null };
}

/** Sets one field of `state`, or says why it cannot. */
function readPair(state: PageState, pair: string): string | null {
  const [name = "", ...rest] = pair.split("=");
  const value = decode(rest.join("="));
  if (value === null) return `the text of ${quoted(name)} is garbled`;
  if (name === "move") {
    state.moves.push(value);
    return null;
  }
  if (name === "moves" || !Object.hasOwn(DEFAULTS, name)) return `it has the unknown field ${quoted(name)}`;
  const isSwitch = typeof DEFAULTS[name as keyof PageState] === "boolean";
  const allowed = isSwitch ? [""] : CHOICES[name];
  if (allowed && !allowed.includes(value)) return `${quoted(name)} cannot be ${quoted(value)}`;
  Object.assign(state, { [name]: isSwitch || value });
  return null;
}

/** Commas, colons and slashes are safe after `#`, and a link is easier to read with them. */
function encode(text: string): string {
  const encoded = new URLSearchParams({ text }).toString().slice("text=".length);
  return encoded.replace(/%2C|%3A|%2F/g, decodeURIComponent);
}

function decode(text: string): string | null {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return null;
  }
}

function quoted(text: string): string {
  return `“${text.slice(0, QUOTED_CHARACTERS)}”`;
}
