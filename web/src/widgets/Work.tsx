import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../engine/protocol";
import type { Asking } from "../engine/useAnswer";
import { grouped, Message } from "./text";

/** Work that ends sooner than this shows no progress, which would only flicker. */
const PATIENCE_MS = 300;

interface WorkProps {
  asking: Asking<unknown>;
  /** What is being done, as in "Solving". */
  label: string;
  /** What to show in place of the library's own count. */
  progress?: Progress;
  /** Whether a failure is shown elsewhere. */
  hidesFailure?: boolean;
}

/** All there is to say of a question but its answer: progress with a Stop button, warnings, or why there is none. */
export function Work({ asking, label, progress, hidesFailure }: WorkProps): JSX.Element {
  return (
    <>
      {asking.status === "working" && <Busy label={label} progress={progress ?? asking.progress} stop={asking.stop} />}
      {asking.status === "stopped" && (
        <div class="work">
          <p role="status">Stopped.</p>
          <button type="button" onClick={asking.retry}>
            Start again
          </button>
        </div>
      )}
      {asking.failure && !hidesFailure && <Message tone="error" text={asking.failure.message} />}
      {asking.warnings.map((warning) => (
        <Message key={warning} tone="warning" text={warning} />
      ))}
    </>
  );
}

function Busy({ label, progress, stop }: { label: string; progress?: Progress; stop: () => void }): JSX.Element | null {
  const [isLong, setIsLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsLong(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isLong) return null;
  const total = progress?.total;
  return (
    <div class="work">
      <p>
        <span role="status">{label}…</span>{" "}
        {progress && (
          <span class="quiet">
            {grouped(progress.done)} {total && `of ${grouped(total)}`} {progress.unit}
          </span>
        )}
      </p>
      {total ? (
        <progress key="known" aria-label={label} value={Number(progress.done) / Number(total)} />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}
