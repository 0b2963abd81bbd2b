/** Questions to the library, which runs in workers so that the page never waits for it. */

import moduleUrl from "../../generated/first.wasm?url";
import type { Answers, FromWorker, Kind, Notice, Reply, Request, ToWorker } from "./protocol";

/** How long unwanted work may go on. If it ends by then, the worker and its tables are kept. */
const GRACE_MS = 150;

interface Job {
  request: Request;
  listen: (notice: Notice) => void;
  settle: (reply: Reply<unknown>) => void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * The module's first half, compiled once for all workers. It is fetched as bytes, since not every host knows its media
 * type.
 */
function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= fetch(moduleUrl).then(async (response) => {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  return compiled;
}

/**
 * A worker, and the questions that wait for it. A busy worker hears no message, and a static host sends no headers
 * that would let it share memory. So work is stopped by ending the worker, and the next question starts another.
 */
export class Channel {
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  /** The reply to `request`. Once `signal` is aborted nothing more is heard, and the promise never settles. */
  ask<K extends Kind>(
    request: Request<K>,
    signal: AbortSignal,
    listen: (notice: Notice) => void = () => undefined,
  ): Promise<Reply<Answers[K]>> {
    return new Promise((resolve) => {
      const job: Job = {
        request,
        listen: (notice) => {
          if (!signal.aborted) listen(notice);
        },
        settle: (reply) => {
          if (!signal.aborted) resolve(reply as Reply<Answers[K]>);
        },
      };
      signal.addEventListener("abort", () => this.abandon(job), { once: true });
      this.waiting.push(job);
      void this.runNext();
    });
  }

  private abandon(job: Job): void {
    this.waiting = this.waiting.filter((other) => other !== job);
    setTimeout(() => {
      if (this.running === job) this.crash("it was stopped");
    }, GRACE_MS);
  }

  private async runNext(): Promise<void> {
    if (this.running) return;
    const job = this.waiting.shift();
    this.running = job;
    if (!job) return;
    try {
      const message: ToWorker = { module: await loadModule(), request: job.request };
      if (this.running !== job) return;
      this.worker ??= this.startWorker();
      this.worker.postMessage(message);
    } catch (error) {
      compiled = undefined;
      if (this.running === job) this.crash(`it could not be loaded (${String(error)})`);
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (this.worker !== worker) return;
      if (data.kind === "reply") this.finish(data.reply);
      else if (data.kind === "crash") this.crash(data.message);
      else this.running?.listen(data);
    };
    worker.onerror = () => {
      if (this.worker === worker) this.crash("its worker could not be started");
    };
    return worker;
  }

  private crash(reason: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ failure: { culprit: "question", message: `the solver has failed: ${reason}`, place: null } });
  }

  private finish(reply: Reply<unknown>): void {
    this.running?.settle(reply);
    this.running = undefined;
    void this.runNext();
  }
}

/** For what needs only the rules, so that a board can be clicked while it is being solved. */
export const referee = new Channel();

/** For whatever may take long. */
export const solver = new Channel();
