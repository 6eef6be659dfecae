import react from "@vitejs/plugin-react";
import { build } from "vite";
import { sourceAliases } from "../../scripts/entries.js";

/** Builds a folder's index.html for production, against the kit's source, and names the result. */
export async function buildPage(root: string) {
  const outDir = `${process.cwd()}/.cache/${root}`;
  await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [react({ jsxRuntime: "automatic" })],
    resolve: { alias: sourceAliases() },
    // Vitest sets NODE_ENV to "test".
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
    build: { outDir, emptyOutDir: true },
  });
  return outDir;
}
