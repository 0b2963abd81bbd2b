import type { JSX } from "preact";
import { solver } from "../engine/channel";
import type { Language, Subject } from "../engine/protocol";
import { useAnswer } from "../engine/useAnswer";
import { CopyButton, Segments } from "../widgets/controls";
import { Message } from "../widgets/text";
import { Work } from "../widgets/Work";

const LANGUAGE_LABELS: [Language, string][] = [
  ["cpp", "C++"],
  ["python", "Python"],
  ["rust", "Rust"],
];

interface SourceCardProps {
  subject: Subject;
  language: Language | "";
  onChoose: (language: Language) => void;
}

export function SourceCard({ subject, language, onChoose }: SourceCardProps): JSX.Element {
  const asking = useAnswer(solver, language ? { question: { kind: "source", language }, ...subject } : null);
  const source = asking.answer;
  return (
    <section class="card source" aria-labelledby="source">
      <div class="card-head">
        <h2 id="source">Source to paste</h2>
        <div class="row">
          {source && <CopyButton text={() => source.text}>Copy the source</CopyButton>}
          <Segments label="Language" options={LANGUAGE_LABELS} value={language} onChange={onChoose} />
        </div>
      </div>
      {!language && <p class="help">Choose a language for a function that gives these values, and says who wins.</p>}
      <Work asking={asking} label="Writing" />
      {source?.warnings.map((warning) => (
        <Message key={warning} tone="warning" text={warning} />
      ))}
      {source && (
        <pre class="code" tabIndex={0} role="region" aria-label="Source">
          {source.text}
        </pre>
      )}
    </section>
  );
}
