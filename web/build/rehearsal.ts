/** What a first visit is likely to ask. It decides only what is downloaded first. */

import type { Answers, GameRecord, Kind, Reply, Request, Setting } from "../src/engine/protocol.ts";
import { DEFAULTS, settingOf } from "../src/link/state.ts";

/** Games on strips and on heaps, each with starts besides its opening. */
const GAMES: Record<string, string[]> = {
  treblecross: ["X...........X......", "30", "200"],
  "no-more-tic-tac-toe": ["X..O....", "30"],
  nim: [],
  kayles: ["1e18 5"],
};

/** Enough to end a game from any start that is drawn, and to show a huge one's moves. */
const MOST_MOVES = 30;

type Ask = <K extends Kind>(request: Request<K>) => Answers[K] | undefined;

/** Asks its questions of `askInJson`. */
export function rehearse(askInJson: (request: string) => string): void {
  const ask: Ask = <K extends Kind>(request: Request<K>) => {
    const reply = JSON.parse(askInJson(JSON.stringify(request))) as Reply<Answers[K]>;
    return "answer" in reply ? reply.answer : undefined;
  };
  ask({ question: { kind: "catalogue" } });
  for (const [game, positions] of Object.entries(GAMES)) {
    const setting = settingOf({ ...DEFAULTS, game });
    ask({ question: { kind: "about" }, setting });
    for (const position of [null, ...positions]) {
      for (const isPerfect of [true, false]) play(ask, setting, { position, moves: [] }, isPerfect);
    }
    for (const kind of ["outline", "values", "findings"] as const) {
      ask({ question: { kind }, setting, scope: { family: "", from: "", to: "" } });
      ask({ question: { kind }, setting, scope: { family: "", from: "", to: "2^16" } });
    }
  }
  for (const rules of ["moves = [", "moves = ['. ->']", "moves = ['. -> X']\nwin = ['x']"]) {
    ask({ question: { kind: "about" }, setting: settingOf({ ...DEFAULTS, rules }) });
  }
}

/** Plays on from `record`. Unless both players are perfect, the first clicks one spot after another. */
function play(ask: Ask, setting: Setting, record: GameRecord, isPerfect: boolean): void {
  const about = { setting, record };
  for (let turn = 0; turn < MOST_MOVES; turn++) {
    const spot = { part: 1, row: 1, column: turn + 1 };
    ask({ question: { kind: "scene" }, ...about });
    ask({ question: { kind: "analysis", hints: turn % 2 === 0 }, ...about });
    ask({ question: { kind: "typed_move", text: String(turn) }, ...about });
    ask({ question: { kind: "edit", edits: [{ kind: "touch", spot }] }, ...about });
    const clicked = ask({ question: { kind: "choices", spot }, ...about })?.moves[0];
    const best = ask({ question: { kind: "best_move" }, ...about });
    if (!best) return;
    record.moves.push((!isPerfect && turn % 2 === 0 && clicked ? clicked : best).key);
  }
}
