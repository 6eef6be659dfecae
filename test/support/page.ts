import react from "@vitejs/plugin-react";
import { build, type InlineConfig } from "vite";
import { sourceAliases } from "../../scripts/entries.js";

/** A production build against the kit's source, with the project's own React. */
export function productionConfig(): InlineConfig {
  return {
    configFile: false,
    logLevel: "error",
    plugins: [react({ jsxRuntime: "automatic" })],
    resolve: { alias: sourceAliases() },
    // Vitest sets NODE_ENV to "test".
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
  };
}

/** Builds a folder's index.html, and gives the folder of the result. */
export async function buildPage(root: string) {
  const outDir = `${process.cwd()}/.cache/${root}`;
  const minify = !process.env.PROFILE;
  await build({ ...productionConfig(), root, build: { outDir, emptyOutDir: true, minify } });
  return outDir;
}
