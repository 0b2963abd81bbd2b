import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  outputDir: "../test-results",
  timeout: 0,
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: ".." })),
});
