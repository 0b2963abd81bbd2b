import { referee } from "../engine/channel";
import type { Failure, GameRecord, Scene, Setting } from "../engine/protocol";
import { useAnswer, type Asking } from "../engine/useAnswer";

export interface Staged {
  asking: Asking<Scene>;
  /** The scene, or the last one while a new one is on its way or the rules are unsound. */
  shown: Scene | undefined;
  /** What the scene is of. */
  record: GameRecord;
  /** Why that is not the record that was wanted. */
  problem: Failure | undefined;
}

/** The scene of `wanted`. If its position or its moves do not fit the game, it is that of a start that does. */
export function useScene(setting: Setting, wanted: GameRecord): Staged {
  const first = useAnswer(referee, { question: { kind: "scene" }, setting, record: wanted });
  const culprit = first.failure?.culprit;
  const fallsBack = culprit === "moves" || (culprit === "position" && wanted.position !== null);
  const record = fallsBack ? { position: culprit === "moves" ? wanted.position : null, moves: [] } : wanted;
  const second = useAnswer(referee, fallsBack ? { question: { kind: "scene" }, setting, record } : null);
  const asking = fallsBack ? second : first;
  return { asking, shown: asking.latest ?? first.latest, record, problem: fallsBack ? first.failure : undefined };
}
