import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { About, Listed } from "../engine/protocol";
import type { Asking } from "../engine/useAnswer";
import { HowToPlay } from "../game/HowToPlay";
import { DEFAULTS, withGame } from "../link/state";
import type { Link } from "../link/useAddress";
import { Match } from "../play/Match";
import { download } from "../widgets/download";
import { Message } from "../widgets/text";
import type { Problem } from "./codemirror";
import { Editor } from "./Editor";
import { EXAMPLES } from "./examples";
import { readRuleFile } from "./files";
import { Reference } from "./Reference";

interface RulesViewProps {
  link: Link;
  catalogue: Listed[];
  asking: Asking<About>;
}

/** The editor, and a board that follows it. */
export function RulesView({ link, catalogue, asking }: RulesViewProps): JSX.Element {
  const { state, go, amend } = link;
  // While the rules are being mended, the last sound game stays in sight.
  const about = asking.failure && state.rules === null ? undefined : asking.latest;
  const text = state.rules ?? about?.rule_file ?? "";
  const hasNoFile = state.rules === null && asking.answer?.rule_file === null;
  const edit = (rules: string): void => {
    // Back then leads to the game as it was before any typing, and not through each key.
    const change = state.rules === null || state.moves.length > 0 ? go : amend;
    change({ game: DEFAULTS.game, rules, moves: [], zoom: "" });
  };
  return (
    <div class="rules-view">
      <div class="stack">
        <section class="card" aria-labelledby="rule-file">
          <h2 id="rule-file">Rule file</h2>
          <Starts link={link} catalogue={catalogue} save={() => download(about?.title ?? "", ".toml", [text])} />
          {hasNoFile && (
            <Message tone="warning" text="No rule file can state this game. Start from another, or write your own." />
          )}
          <Editor text={text} problems={problemsOf(asking, state.rules !== null)} onChange={edit} />
          <Reference />
        </section>
        {about && <HowToPlay about={about} />}
      </div>
      {about && <Match link={link} about={about} />}
    </div>
  );
}

function problemsOf({ answer, failure }: Asking<About>, hasOwnRules: boolean): Problem[] | undefined {
  if (failure) return hasOwnRules && failure.culprit === "game" ? [{ ...failure, tone: "error" }] : [];
  return answer?.warnings.filter(({ place }) => place).map((warning) => ({ ...warning, tone: "warning" }));
}

/** The ways to get a rule file, and to keep it. */
function Starts({ link: { go }, catalogue, save }: Omit<RulesViewProps, "asking"> & { save: () => void }): JSX.Element {
  const [refusal, setRefusal] = useState<string | null>(null);
  const startFrom = (name: string): void => {
    const example = EXAMPLES.find(({ title }) => title === name);
    setRefusal(null);
    go(example ? withGame(DEFAULTS.game, example.text) : withGame(name));
  };
  const open = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    try {
      if (file) go(withGame(DEFAULTS.game, await readRuleFile(file)));
      setRefusal(null);
    } catch (error) {
      setRefusal(error instanceof Error ? error.message : String(error));
    }
    input.value = "";
  };
  return (
    <>
      <div class="row">
        <label class="field">
          <span>Start from</span>
          <select value="" onChange={(event) => startFrom(event.currentTarget.value)}>
            <option value="" disabled>
              Choose…
            </option>
            <optgroup label="Built in">
              {catalogue
                .filter((game) => game.has_rule_file)
                .map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
            </optgroup>
            <optgroup label="Examples">
              {EXAMPLES.map(({ title }) => (
                <option key={title}>{title}</option>
              ))}
            </optgroup>
          </select>
        </label>
        <label class="button">
          Open
          <input type="file" class="unseen" accept=".toml,.txt" onChange={(event) => void open(event.currentTarget)} />
        </label>
        <button type="button" onClick={save}>
          Save
        </button>
      </div>
      {refusal && <Message tone="error" text={refusal} />}
    </>
  );
}
