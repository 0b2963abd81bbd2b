import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { solver } from "../engine/channel";
import type { About, Choice, Spot } from "../engine/protocol";
import { useAnswer } from "../engine/useAnswer";
import { settingOf, type Mode } from "../link/state";
import type { Link } from "../link/useAddress";
import { classes, Field, Segments, Switch } from "../widgets/controls";
import { Message } from "../widgets/text";
import { Work } from "../widgets/Work";
import { AnalysisCard } from "./AnalysisCard";
import { Board } from "./Board";
import { marksOf } from "./marks";
import { MoveButtons } from "./MoveButtons";
import { MoveLog } from "./MoveLog";
import { isGrundysMove, statusOf } from "./turns";
import { TypedMove } from "./TypedMove";
import { useOpponent } from "./useOpponent";
import { usePicker } from "./usePicker";
import { useScene } from "./useScene";
import { useUndo } from "./useUndo";

const MODE_LABELS: [Mode, string][] = [
  ["you-first", "You first"],
  ["grundy-first", "grundy first"],
  ["two-players", "Two players"],
  ["set-up", "Set up"],
];

/** Positions that show what can be typed. */
const POSITIONS: Record<About["played_on"], string[]> = {
  strips: ["20", "7 12", ".{1e18}"],
  heaps: ["3 4 5", "1e18 5"],
  numbers: [],
  grids: ["4x5", "3x3 3x3"],
  graphs: ["petersen:5,2", "cycle:9", "grid:3x4", "kings:4x4", "hypercube:4", "edges:a-b-c-d,b-e"],
};

interface MatchProps {
  link: Link;
  about: About;
  /** What stands under the board. */
  children?: ComponentChildren;
}

/** A board that can be played or set up, and beside it why it is won or lost. */
export function Match({ link: { state, go, amend }, about, children }: MatchProps): JSX.Element {
  const { mode, hints } = state;
  const setting = settingOf(state);
  const { asking, shown, record, problem } = useScene(setting, { position: state.position, moves: state.moves });
  const scene = asking.answer;

  // The start goes into the link with the first move, since a later release may open differently.
  const after = ({ key }: Choice): Partial<typeof state> => ({
    position: record.position ?? scene?.start ?? null,
    moves: [...record.moves, key],
  });
  const play = (choice: Choice): void => go(after(choice));
  const undo = useUndo(mode, record);
  const setUp = (position: string): void => {
    undo.noteSetUp(position);
    go({ position, moves: [] });
  };
  const picker = usePicker(setting, record, mode, { play, setUp });

  const isOn = scene !== undefined && !scene.ending;
  const isOpponentToMove = isOn && isGrundysMove(mode, record.moves.length);
  const opponent = useOpponent(setting, record, isOpponentToMove, (choice) => amend(after(choice)));
  const wantsAnalysis = scene !== undefined && !isOpponentToMove;
  const analysis = useAnswer(solver, wantsAnalysis ? { question: { kind: "analysis", hints }, setting, record } : null);

  const [pointedAt, setPointedAt] = useState<Choice | null>(null);
  const winningMoves = analysis.answer?.winning_moves ?? [];
  const isListed = pointedAt !== null && [...winningMoves, ...picker.candidates].includes(pointedAt);
  const marks = marksOf({
    components: analysis.answer?.rows ?? [],
    winningMoves,
    last: shown?.last_spots ?? [],
    picked: picker.picked,
    candidates: picker.candidates,
    previewed: isListed ? pointedAt : null,
  });

  const isSettingUp = mode === "set-up";
  const canMove = isOn && !isOpponentToMove && !isSettingUp;
  const click = (spot: Spot, ...further: Spot[]): void => {
    if (isSettingUp) picker.edit({ kind: "touch", spot });
    else if (canMove && further.length > 0) picker.begin({ kind: "choices", spot, further });
    else if (canMove) picker.click(spot);
  };
  const status = shown && statusOf(mode, shown);
  const isBusy = asking.status === "working" || opponent.status === "working" || opponent.status === "done";
  const areRulesUnsound = asking.failure?.culprit === "game";

  return (
    <div class="match">
      <div class="stack">
        <section
          class={classes("card table", areRulesUnsound && "outdated")}
          aria-labelledby="game-title"
          aria-busy={isBusy}
          onKeyDown={(event) => {
            if (event.key === "Escape") picker.begin(null);
          }}
        >
          <div class="card-head">
            <h2 id="game-title" class="title">
              {about.title}
            </h2>
            <Segments label="Who plays" options={MODE_LABELS} value={mode} onChange={(next) => go({ mode: next })} />
          </div>
          {problem && (
            <Message
              tone="error"
              text={`The ${problem.culprit === "moves" ? "moves in this link" : "position"} cannot be used, so the board starts afresh: ${problem.message}`}
            />
          )}
          <p class={classes("status", Boolean(shown?.ending) && "ended")} role="status">
            <span class="quiet">{areRulesUnsound ? "" : status?.last} </span>
            <strong>{areRulesUnsound ? "The board waits for sound rules." : status?.next}</strong>
          </p>
          {shown && (
            <Board
              scene={shown}
              noun={about.part_noun}
              marks={marks}
              onClick={click}
              onEdit={isSettingUp ? picker.edit : null}
            />
          )}
          {picker.candidates.length > 0 && (
            <MoveButtons
              label={picker.isWhole ? "Which move?" : "Which move? Any other can be typed."}
              moves={picker.candidates}
              winning={winningMoves}
              takesFocus={marks.reachable.size === marks.picked.size}
              onPlay={play}
              onPoint={setPointedAt}
            />
          )}
          <Work asking={asking} label="Reading the position" hidesFailure={areRulesUnsound} />
          <Work asking={picker.asking} label="Checking the move" />
          <Work asking={opponent} label="grundy is thinking" />
          <div class="row actions">
            <button
              type="button"
              aria-disabled={!undo.earlier}
              onClick={() => {
                undo.noteUndo();
                if (undo.earlier) go(undo.earlier);
              }}
            >
              Undo
            </button>
            <button type="button" aria-disabled={record.moves.length === 0} onClick={() => go({ moves: [] })}>
              Restart
            </button>
            <Switch
              label="Hints"
              hint="Mark every winning move"
              isOn={hints}
              onChange={(isOn) => go({ hints: isOn })}
            />
          </div>
          <div class="row typing">
            <Field
              label="Position"
              value={problem?.culprit === "position" ? (state.position ?? "") : (shown?.position ?? "")}
              suggestions={POSITIONS[about.played_on]}
              isInvalid={problem?.culprit === "position"}
              onCommit={(text) => go({ position: text.trim() || null, moves: [] })}
            />
            {shown && !isSettingUp && (
              <TypedMove
                howTo={shown.how_to_move}
                moveCount={shown.played.length}
                onSubmit={(text) => {
                  if (canMove) picker.begin({ kind: "typed_move", text });
                }}
              />
            )}
          </div>
        </section>
        {children}
      </div>
      <div class="stack">
        <AnalysisCard asking={analysis} isAwaited={isBusy} isOver={Boolean(shown?.ending)}>
          {hints && winningMoves.length > 0 && (
            <MoveButtons
              label="Winning moves"
              moves={winningMoves}
              count={analysis.answer?.winning_move_count}
              onPlay={play}
              onPoint={setPointedAt}
            />
          )}
        </AnalysisCard>
        {shown && shown.played.length > 0 && <MoveLog mode={mode} played={shown.played} />}
      </div>
    </div>
  );
}
