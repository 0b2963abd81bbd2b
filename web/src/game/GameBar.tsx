import type { JSX } from "preact";
import type { About, Listed } from "../engine/protocol";
import { withGame } from "../link/state";
import type { Link } from "../link/useAddress";
import { Field, Switch } from "../widgets/controls";
import { capitalised } from "../widgets/text";

/** One of each way to state a game in a line. */
const TYPED_GAMES = ["0.77", "0.137", "sub:1,3,4", "sub:squares", "rule:n - d for d in divisors(n) if d < n"];

interface GameBarProps {
  link: Link;
  catalogue: Listed[];
  about: About | undefined;
  isInvalid: boolean;
}

/** Picks the game, and how it is played. */
export function GameBar({ link: { state, go }, catalogue, about, isInvalid }: GameBarProps): JSX.Element {
  const hasRules = state.rules !== null;
  const isListed = !hasRules && catalogue.some(({ name }) => name === state.game);
  const kinds = [...new Set(catalogue.map((game) => game.played_on))];
  const isTyped = !hasRules && !isListed && catalogue.length > 0;
  return (
    <section class="game-bar" aria-label="Game">
      <label class="field">
        <span>Game</span>
        <select value={isListed ? state.game : ""} onChange={(event) => go(withGame(event.currentTarget.value))}>
          <option value="" disabled hidden={isListed}>
            {hasRules ? "Your rule file" : isTyped ? "As typed" : ""}
          </option>
          {kinds.map((kind) => (
            <optgroup key={kind} label={capitalised(kind)}>
              {catalogue
                .filter((game) => game.played_on === kind)
                .map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
      <Field
        label="Or a code or a rule"
        value={isTyped ? state.game : ""}
        placeholder="0.77, sub:1,3,4, rule:n // 2 if n > 0"
        suggestions={TYPED_GAMES}
        isInvalid={isTyped && isInvalid}
        onCommit={(game) => {
          if (game.trim()) go(withGame(game.trim()));
        }}
      />
      <div class="row">
        <Switch
          label="Misère"
          hint={about?.is_always_misere ? "The rules say that whoever moves last loses" : "Whoever moves last loses"}
          isOn={state.misere || about?.is_always_misere === true}
          isLocked={about?.is_always_misere}
          onChange={(misere) => go({ misere, zoom: "" })}
        />
        {about?.played_on === "strips" && (
          <Switch
            label="Ring"
            hint="Join the two ends of each strip"
            isOn={state.ring}
            onChange={(ring) => go({ ring, moves: [], zoom: "" })}
          />
        )}
      </div>
    </section>
  );
}
