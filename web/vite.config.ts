import { defineConfig, type Plugin } from "vite";
import { splitModule } from "./build/split.ts";

/** The browser then refuses any request to another site, and any script that is not a file of the page. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // The editor adds its own style sheet.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const securityPolicy: Plugin = {
  name: "security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

export default defineConfig({
  // Relative addresses let the folder be served from any path.
  base: "./",
  plugins: [splitModule, securityPolicy],
  worker: { format: "es" },
  build: {
    // Splitting the module is most of the build, which is no news.
    rolldownOptions: { checks: { bundlerTimings: false } },
    license: { fileName: "licences.md" },
    // A module that is not split leaves a tiny second half, which the policy would refuse as a data address.
    assetsInlineLimit: 0,
  },
  // The examples are outside this folder.
  server: { fs: { allow: [".", "../examples"] } },
});
