/** The library's limit on a rule file. */
const MOST_BYTES = 1 << 20;

/** The text of a rule file, in UTF-8 or in UTF-16 with a byte-order mark. It throws a sentence if there is none. */
export async function readRuleFile(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 1 MiB, the limit for a rule file`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isMarked = (first: number, second: number): boolean => bytes[0] === first && bytes[1] === second;
  const encoding = isMarked(0xff, 0xfe) ? "utf-16le" : isMarked(0xfe, 0xff) ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`${file.name} is not text in UTF-8 or UTF-16; save it as UTF-8`);
  }
}
