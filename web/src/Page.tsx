import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { referee } from "./engine/channel";
import { useAnswer } from "./engine/useAnswer";
import { ExploreView } from "./explore/ExploreView";
import { GameBar } from "./game/GameBar";
import { HowToPlay } from "./game/HowToPlay";
import { Limits } from "./game/Limits";
import { writeAddress } from "./link/address";
import { settingOf, VIEWS } from "./link/state";
import { useAddress, type Link } from "./link/useAddress";
import { Match } from "./play/Match";
import { RulesView } from "./rules/RulesView";
import { CopyButton } from "./widgets/controls";
import { capitalised, Message } from "./widgets/text";
import { Work } from "./widgets/Work";

export function Page(): JSX.Element {
  const link = useAddress();
  const { state, damage } = link;
  const catalogue = useAnswer(referee, { question: { kind: "catalogue" } }).answer ?? [];
  const asking = useAnswer(referee, { question: { kind: "about" }, setting: settingOf(state) });
  const about = asking.failure ? undefined : asking.latest;
  const isEditing = state.view === "rules";
  const title = about?.title;
  useEffect(() => {
    document.title = [title, capitalised(state.view), "grundy"].filter(Boolean).join(" · ");
  }, [title, state.view]);

  // The editor shows whatever has a place in its file.
  const flaw = state.rules !== null && asking.failure?.culprit === "game" ? asking.failure : undefined;
  const warnings = about?.warnings.filter(({ place }) => !isEditing || !place) ?? [];
  return (
    <>
      <Header link={link} />
      <main>
        {damage && (
          <Message tone="error" text={`This link is damaged: ${damage}. The page shows what could be read.`} />
        )}
        <GameBar link={link} catalogue={catalogue} about={about} isInvalid={asking.status === "failed"} />
        <Work
          asking={asking}
          label={catalogue.length > 0 ? "Reading the rules" : "Loading"}
          hidesFailure={flaw !== undefined}
        />
        {flaw && !isEditing && (
          <Message tone="error" text={`The rule file is not sound: ${flaw.message}`}>
            <button type="button" onClick={() => link.go({ view: "rules" })}>
              Mend the rules
            </button>
          </Message>
        )}
        {warnings.map(({ message }) => (
          <Message key={message} tone="warning" text={message} />
        ))}
        {state.view === "play" && about && (
          <Match link={link} about={about}>
            <HowToPlay about={about} />
          </Match>
        )}
        {isEditing && <RulesView link={link} catalogue={catalogue} asking={asking} />}
        {state.view === "explore" && about && <ExploreView link={link} about={about} />}
      </main>
      <footer>
        <Limits link={link} />
        <p>Everything is computed exactly, in your browser, and nothing is sent anywhere.</p>
      </footer>
    </>
  );
}

function Header({ link: { state, go } }: { link: Link }): JSX.Element {
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="30" height="30" /> grundy
      </h1>
      <p class="tagline">impartial games, solved</p>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a
            key={view}
            href={writeAddress({ ...state, view })}
            aria-current={view === state.view ? "page" : undefined}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey || event.shiftKey) return;
              event.preventDefault();
              go({ view });
            }}
          >
            {capitalised(view)}
          </a>
        ))}
      </nav>
      <CopyButton text={() => new URL(writeAddress(state), location.href).href}>Copy link</CopyButton>
    </header>
  );
}
