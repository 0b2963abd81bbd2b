/**
 * Cuts the WebAssembly module in two: the functions that a rehearsal calls, and the rest. The whole library is too
 * large for a first load, and optimised for size it would be far slower. src/engine/rest.ts loads the second half when
 * one of its functions is called, so any cut gives the same answers.
 */

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { rehearse } from "./rehearsal.ts";

/** How the halves find each other differs from version to version. scripts/wasm installs this one. */
const BINARYEN = "121";
const PLACES = [pathTo("../../target/web-tools/binaryen/bin/wasm-split"), "wasm-split"];

/** What rustc's output uses beyond the first WebAssembly. */
const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "reference-types", "multivalue"];

/** The magic number and the version, which alone are a module with nothing in it. */
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

const PAGE_BYTES = 1 << 16;

/** The room for a profile, which has four bytes for each function: enough for 260,000. */
const PROFILE_PAGES = 16;

type Glue = typeof import("../generated/grundy_wasm");

interface Instrumented {
  memory: WebAssembly.Memory;
  __write_profile: (address: number, room: number) => number;
}

export const splitModule: Plugin = {
  name: "split-module",
  async buildStart() {
    const [whole, first, rest] = [generated("grundy_wasm_bg.wasm"), generated("first.wasm"), generated("rest.wasm")];
    const tool = PLACES.find(isRightVersion);
    if (!tool) {
      this.warn(`wasm-split ${BINARYEN} (of Binaryen) was not found, so the first load is three times as large`);
      copyFileSync(whole, first);
      writeFileSync(rest, EMPTY_MODULE);
      return;
    }
    const run = (...flags: string[]): void => {
      execFileSync(tool, [whole, ...FEATURES.map((name) => `--enable-${name}`), ...flags]);
    };
    run("--instrument", "-o", generated("instrumented.wasm"));
    writeFileSync(generated("profile"), await profileOf(readFileSync(generated("instrumented.wasm"))));
    run("--profile", generated("profile"), "-o1", first, "-o2", rest);
  },
};

/** Which functions of the instrumented `module` the rehearsal calls. */
async function profileOf(module: BufferSource): Promise<Uint8Array> {
  const ignore = (): void => undefined;
  const grundyHost = { progress: ignore, warning: ignore, values: ignore, bytes: ignore, now: () => 0 };
  Object.assign(globalThis, { grundyHost: { ...grundyHost, panicked: console.error } });
  const glue = (await import(new URL("../generated/grundy_wasm.js", import.meta.url).href)) as Glue;
  const { memory, __write_profile } = glue.initSync({ module }) as unknown as Instrumented;
  const desk = new glue.WorkerDesk();
  rehearse((request) => desk.ask(request));
  const address = memory.grow(PROFILE_PAGES) * PAGE_BYTES;
  const length = __write_profile(address, PROFILE_PAGES * PAGE_BYTES);
  return new Uint8Array(memory.buffer, address, length);
}

function isRightVersion(tool: string): boolean {
  const { error, stdout } = spawnSync(tool, ["--version"], { encoding: "utf8" });
  return !error && stdout.includes(`version ${BINARYEN}`);
}

function generated(name: string): string {
  return pathTo(`../generated/${name}`);
}

function pathTo(relative: string): string {
  return fileURLToPath(new URL(relative, import.meta.url));
}
