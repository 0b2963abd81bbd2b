/** The rule files in the project's examples folder, which are built into the page. */

export interface Example {
  title: string;
  text: string;
}

const files = import.meta.glob<string>("../../../examples/*.toml", { query: "?raw", import: "default", eager: true });

export const EXAMPLES: Example[] = Object.entries(files).map(([path, text]) => ({
  title: path.slice(path.lastIndexOf("/") + 1),
  text,
}));
