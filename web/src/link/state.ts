/** All that the page remembers. Each field has the name that it has in a link. */

import type { Setting } from "../engine/protocol";

export const VIEWS = ["play", "rules", "explore"] as const;
export const MODES = ["you-first", "grundy-first", "two-players", "set-up"] as const;
export const PLOTS = ["dots", "wrapped"] as const;
export const SOURCES = ["", "cpp", "python", "rust"] as const;

export type Mode = (typeof MODES)[number];

export interface PageState {
  view: (typeof VIEWS)[number];
  game: string;
  /** A rule file, which takes the place of `game`. */
  rules: string | null;
  ring: boolean;
  misere: boolean;
  limit: string;
  positions: string;

  /** Where play started. Null stands for the game's opening. */
  position: string | null;
  moves: string[];
  mode: Mode;
  hints: boolean;

  of: string;
  from: string;
  to: string;
  plot: (typeof PLOTS)[number];
  wrap: string;
  /** The first and the last value in sight, counted from the start of the plot, as in `100-199`. */
  zoom: string;
  source: (typeof SOURCES)[number];
}

/** What a link leaves out. Links are kept, so these never change. */
export const DEFAULTS: PageState = {
  view: "play",
  game: "treblecross",
  rules: null,
  ring: false,
  misere: false,
  limit: "",
  positions: "",
  position: null,
  moves: [],
  mode: "you-first",
  hints: false,
  of: "",
  from: "",
  to: "",
  plot: "dots",
  wrap: "",
  zoom: "",
  source: "",
};

/** The change that starts afresh with another game, and keeps the view and the way of playing. */
export function withGame(game: string, rules: string | null = null): Partial<PageState> {
  const { ring, misere, position, moves, of, from, to, wrap, zoom } = DEFAULTS;
  return { game, rules, ring, misere, position, moves, of, from, to, wrap, zoom };
}

export function settingOf({ game, rules, ring, misere, limit, positions }: PageState): Setting {
  return { game, rules, ring, misere, limit, max_positions: positions };
}
