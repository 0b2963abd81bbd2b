import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Channel } from "./channel";
import type { Answers, Failure, Kind, Notice, Progress, Request } from "./protocol";

/** A question that is being answered, or has been. */
export interface Asking<Answer> extends Standing<Answer> {
  /** The answer to this question or, until that comes, to the last one that had any. */
  latest: Answer | undefined;
  stop: () => void;
  retry: () => void;
}

interface Standing<Answer> {
  status: "idle" | "working" | "done" | "failed" | "stopped";
  answer?: Answer;
  failure?: Failure;
  progress?: Progress;
  warnings: string[];
}

const IDLE: Standing<never> = { status: "idle", warnings: [] };
const WORKING: Standing<never> = { status: "working", warnings: [] };

/** Asks `request` whenever it changes, and drops the work on the one before. Null asks nothing. */
export function useAnswer<K extends Kind>(
  channel: Channel,
  request: Request<K> | null,
  listen?: (notice: Notice) => void,
): Asking<Answers[K]> {
  const text = request && JSON.stringify(request);
  const [attempt, setAttempt] = useState(0);
  const [heard, setHeard] = useState<{ text: string; attempt: number; standing: Standing<Answers[K]> }>();
  const latest = useRef<Answers[K] | undefined>(undefined);
  const stop = useRef<() => void>(() => undefined);
  const listener = useRef(listen);
  listener.current = listen;

  // A plain effect would wait for the next frame, and so would each question that depends on this one.
  useLayoutEffect(() => {
    if (text === null) return undefined;
    const controller = new AbortController();
    let standing: Standing<Answers[K]> = WORKING;
    const update = (change: Partial<Standing<Answers[K]>>): void => {
      standing = { ...standing, ...change };
      setHeard({ text, attempt, standing });
    };
    const hear = (notice: Notice): void => {
      if (notice.kind === "progress") update({ progress: notice.progress });
      else if (notice.kind === "warning") update({ warnings: [...standing.warnings, notice.message] });
      else listener.current?.(notice);
    };
    stop.current = () => {
      controller.abort();
      if (standing.status === "working") update({ status: "stopped" });
    };
    void channel.ask(JSON.parse(text) as Request<K>, controller.signal, hear).then((reply) => {
      if ("answer" in reply) update({ status: "done", answer: reply.answer });
      else update({ status: "failed", failure: reply.failure });
    });
    return () => {
      controller.abort();
      setHeard(undefined);
    };
  }, [channel, text, attempt]);

  const isHeard = heard?.text === text && heard.attempt === attempt;
  const standing = isHeard ? heard.standing : text === null ? IDLE : WORKING;
  if (standing.status === "done") latest.current = standing.answer;
  return { ...standing, latest: latest.current, stop: () => stop.current(), retry: () => setAttempt(attempt + 1) };
}
