/** Loads the second half of the module, which build/split.ts cuts off, when one of its functions is first called. */

import restUrl from "../../generated/rest.wasm?url";

export class LoadError extends Error {}

type ModuleFunction = (...parameters: unknown[]) => unknown;

/**
 * What the first half imports in place of each function that it lacks, by that function's place in a table. The second
 * half fills that table as it starts, so a placeholder is called only once.
 */
export function placeholders(firstHalf: () => WebAssembly.Exports): Record<string, ModuleFunction> {
  const placeholder =
    (place: number): ModuleFunction =>
    (...parameters) => {
      const primary = firstHalf();
      new WebAssembly.Instance(new WebAssembly.Module(download()), { primary });
      const table = Object.values(primary).findLast((each) => each instanceof WebAssembly.Table);
      return (table?.get(place) as ModuleFunction)(...parameters);
    };
  return new Proxy({}, { get: (_, place) => placeholder(Number(place)) });
}

/** The library is in the middle of a call and cannot await anything. A worker may block. */
function download(): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", restUrl, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    // The status is then 0.
  }
  if (request.status !== 200) throw new LoadError("a part of it could not be downloaded; check the connection");
  return request.response as ArrayBuffer;
}
