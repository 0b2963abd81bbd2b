/** The library's words, as the page sets them. They are only ever text nodes. */

import type { ComponentChildren, JSX } from "preact";

/** `text` with what stands in backticks set as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`\n]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>;
}

interface MessageProps {
  tone: "error" | "warning";
  text: string;
  /** Buttons that mend it. */
  children?: ComponentChildren;
}

/** An error or a warning. Lines after the first point at a place, and keep their columns. */
export function Message({ tone, text, children }: MessageProps): JSX.Element {
  const [first = "", ...others] = text.split("\n");
  return (
    <div class={`message ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <p>
        <Prose text={capitalised(first)} />
      </p>
      {others.length > 0 && <pre tabIndex={0}>{others.join("\n")}</pre>}
      {children}
    </div>
  );
}

export function capitalised(text: string): string {
  return text.startsWith("grundy") ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** A whole number of any size, with commas between its thousands. */
export function grouped(number: string | number | bigint): string {
  return BigInt(number).toLocaleString("en-GB");
}
