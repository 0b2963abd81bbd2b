/** The questions that crates/grundy-wasm answers, where each field is explained. Any size is a string of digits. */

export interface Setting {
  game: string;
  rules: string | null;
  ring: boolean;
  misere: boolean;
  limit: string;
  max_positions: string;
}

/** A start, or null for the game's opening, and the key of each move since. */
export interface GameRecord {
  position: string | null;
  moves: string[];
}

export interface Scope {
  family: string;
  from: string;
  to: string;
}

/** What a question about values is about. */
export interface Subject {
  setting: Setting;
  scope: Scope;
}

export interface Spot {
  part: number;
  row: number;
  column: number;
}

export type Edit =
  | { kind: "touch"; spot: Spot }
  | { kind: "resize"; part: number; dimension: number; grows: boolean }
  | { kind: "add" }
  | { kind: "remove"; part: number };

export type Language = "cpp" | "python" | "rust";
export type FileFormat = "csv" | "json" | "bfile";
export type PlayedOn = "strips" | "heaps" | "numbers" | "grids" | "graphs";

export type Question =
  | { kind: "catalogue" | "about" | "scene" | "best_move" | "outline" | "values" | "findings" }
  | { kind: "choices"; spot: Spot }
  | { kind: "typed_move"; text: string }
  | { kind: "edit"; edits: Edit[] }
  | { kind: "analysis"; hints: boolean }
  | { kind: "file"; format: FileFormat }
  | { kind: "source"; language: Language };

export interface Answers {
  catalogue: Listed[];
  about: About;
  scene: Scene;
  choices: { moves: Choice[]; is_at_spot: boolean; is_whole: boolean };
  typed_move: Choice;
  edit: string;
  analysis: Analysis;
  best_move: Choice | null;
  outline: Outline;
  values: null;
  file: null;
  findings: Findings;
  source: { text: string; warnings: string[] };
}

export type Kind = keyof Answers;

export interface Request<K extends Kind = Kind> {
  question: Question & { kind: K };
  setting?: Setting;
  record?: GameRecord;
  scope?: Scope;
}

export interface Remark {
  message: string;
  place: { line: number; column: number } | null;
}

export interface Failure extends Remark {
  culprit: "game" | "position" | "moves" | "limit" | "question";
}

export type Reply<Answer> = { answer: Answer } | { failure: Failure };

export interface Progress {
  unit: string;
  done: string;
  total: string | undefined;
}

/** What a worker says while it works. */
export type Notice =
  | { kind: "progress"; progress: Progress }
  | { kind: "warning"; message: string }
  | { kind: "values"; offset: number; values: Uint32Array }
  | { kind: "bytes"; bytes: Uint8Array<ArrayBuffer> };

export type FromWorker = Notice | { kind: "reply"; reply: Reply<unknown> } | { kind: "crash"; message: string };

export interface ToWorker {
  module: WebAssembly.Module;
  request: Request;
}

export interface Listed {
  name: string;
  title: string;
  played_on: PlayedOn;
  has_rule_file: boolean;
}

export interface About {
  title: string;
  played_on: PlayedOn;
  part_noun: string;
  is_always_misere: boolean;
  paragraphs: string[];
  rule_file: string | null;
  warnings: Remark[];
}

export interface Graph {
  kind: "graph";
  vertices: { name: string; is_taken: boolean }[];
  edges: [number, number][];
  is_directed: boolean;
  takes_edges: boolean;
}

export interface TokenRow {
  name: string | null;
  size: string;
  tokens: number | null;
}

export type Figure =
  | { kind: "strip"; cells: string[]; empty: string; is_ring: boolean }
  | { kind: "grid"; rows: string[][]; empty: string }
  | { kind: "tokens"; rows: TokenRow[] }
  | Graph
  | { kind: "text"; text: string };

export interface Scene {
  start: string;
  position: string;
  figures: Figure[];
  parts_not_drawn: number;
  played: string[];
  last_spots: Spot[];
  how_to_move: string;
  ending: { reason: string; has_last_mover_won: boolean } | null;
}

export interface Choice {
  key: string;
  words: string;
  spots: Spot[];
}

export interface Row {
  name: string;
  extent: string;
  entry: string;
  binary: string | null;
  spots: Spot[];
}

export interface Analysis {
  outcome: "win" | "loss";
  value: string | null;
  winning_moves: Choice[];
  winning_move_count: string | null;
  headings: [string, string, string];
  rows: Row[];
  total: Row | null;
  sentences: string[];
}

export interface Outline {
  family: string | null;
  kinds: string[];
  first: string;
  last: string;
  count: number;
  square: [string, string] | null;
}

export interface Findings {
  certainty: "proved" | "conjectured" | "none";
  report: string;
  period: string | null;
  certificate: string | null;
}
