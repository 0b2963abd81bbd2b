/** The browser needs the file's address only until the download has begun. */
const ADDRESS_KEPT_MS = 60_000;

/** The most of a game's title that goes into a file's name. */
const STEM_CHARACTERS = 40;

/** Saves `parts` as one file, whose name is made of a game's `title` and an `ending` such as `.csv`. */
export function download(title: string, ending: string, parts: BlobPart[]): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+(\.\p{N}+)?/gu) ?? ["game"];
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  anchor.download = words.join("-").slice(0, STEM_CHARACTERS) + ending;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), ADDRESS_KEPT_MS);
}
