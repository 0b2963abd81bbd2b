import type { JSX } from "preact";
import type { About } from "../engine/protocol";
import { Prose } from "../widgets/text";

/** What the paragraph of a move starts with. */
const BULLET = "- ";

/** The rules in words, as the library derives them. */
export function HowToPlay({ about }: { about: About }): JSX.Element {
  return (
    <section class="card how-to-play" aria-labelledby="how-to-play">
      <h2 id="how-to-play">How to play</h2>
      {about.paragraphs.map((text, index) => (
        <p key={index} class={text.startsWith(BULLET) ? "move" : undefined}>
          <Prose text={text.startsWith(BULLET) ? text.slice(BULLET.length) : text} />
        </p>
      ))}
    </section>
  );
}
