/** Runs the library off the page's thread. It answers one request at a time, and is stopped by being ended. */

import start, { WorkerDesk } from "../../generated/grundy_wasm";
import { LoadError, placeholders } from "./rest";
import type { FromWorker, Reply, ToWorker } from "./protocol";

/** The least time between two reports of progress. The eye follows no more, and each redraws the page. */
const PROGRESS_EVERY_MS = 100;

let exports: WebAssembly.Exports = {};
let desk: WorkerDesk | undefined;
let lastProgress = 0;
let panic: string | undefined;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

// What crates/grundy-wasm/src/browser.rs imports. An array is a view of the module's memory, so it is copied.
const grundyHost = {
  progress(unit: string, done: string, total: string | undefined): void {
    if (performance.now() - lastProgress >= PROGRESS_EVERY_MS) {
      lastProgress = performance.now();
      send({ kind: "progress", progress: { unit, done, total } });
    }
  },
  warning(message: string): void {
    send({ kind: "warning", message });
  },
  values(offset: number, view: Uint32Array): void {
    const values = view.slice();
    send({ kind: "values", offset, values }, [values.buffer]);
  },
  bytes(view: Uint8Array): void {
    const bytes = view.slice();
    send({ kind: "bytes", bytes }, [bytes.buffer]);
  },
  now: (): number => performance.now(),
  panicked(message: string): void {
    panic = message;
  },
  placeholders: placeholders(() => exports),
};
Object.assign(globalThis, { grundyHost });

function explained(error: unknown): string {
  return error instanceof LoadError ? error.message : `it may have run out of memory (${String(error)})`;
}

async function answer({ module, request }: ToWorker): Promise<void> {
  try {
    if (!desk) {
      exports = (await start({ module_or_path: module })) as unknown as WebAssembly.Exports;
      desk = new WorkerDesk();
    }
    send({ kind: "reply", reply: JSON.parse(desk.ask(JSON.stringify(request))) as Reply<unknown> });
  } catch (error) {
    send({ kind: "crash", message: panic ?? explained(error) });
  }
}

addEventListener("message", (event: MessageEvent<ToWorker>) => void answer(event.data));
