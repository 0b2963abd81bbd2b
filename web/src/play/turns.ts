/** Whose turn it is, and what the players are called. */

import type { Scene } from "../engine/protocol";
import type { Mode } from "../link/state";

/** The players, in the order in which they move. */
const PLAYERS: Record<Mode, readonly [string, string]> = {
  "you-first": ["You", "grundy"],
  "grundy-first": ["grundy", "You"],
  "two-players": ["Player 1", "Player 2"],
  "set-up": ["Player 1", "Player 2"],
};

/** Who makes move number `index`, from 0. */
export function playerOf(mode: Mode, index: number): string {
  return PLAYERS[mode][index % 2 === 0 ? 0 : 1];
}

export function isGrundysMove(mode: Mode, index: number): boolean {
  return playerOf(mode, index) === "grundy";
}

/** What has just happened, and what comes next. */
export function statusOf(mode: Mode, { played, ending }: Scene): { last: string; next: string } {
  const count = played.length;
  const words = played.at(-1);
  const last = words === undefined ? "" : `${playerOf(mode, count - 1)} played ${words}.`;
  if (mode === "set-up") return { last: "", next: "Set up a position." };
  if (ending) {
    const winner = playerOf(mode, ending.has_last_mover_won ? count + 1 : count);
    return { last: `${last} ${ending.reason}.`, next: winner === "You" ? "You win!" : `${winner} wins.` };
  }
  const player = playerOf(mode, count);
  return { last, next: player === "You" ? "Your move." : `${player} to move.` };
}
