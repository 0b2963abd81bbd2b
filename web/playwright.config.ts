import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const PORT = 4199;

/** The page is served from a folder, as a static host may do. */
const ADDRESS = `http://localhost:${PORT}/some/folder/`;

/** `CHROMIUM`, or one on the path. Without either, Playwright uses the one that it installs itself. */
function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  // These only end a test that hangs. No test is about speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { baseURL: ADDRESS, launchOptions: { executablePath: findChromium() } },
  webServer: { command: `vite preview --port ${PORT} --strictPort --base /some/folder/`, url: ADDRESS },
});
