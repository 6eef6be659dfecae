import react from "@vitejs/plugin-react";
import { build, type InlineConfig } from "vite";
import { aliasesTo } from "../../scripts/entries.js";

type Files = Parameters<typeof aliasesTo>[0];

/** A production build against the kit's source or its `dist`, with the project's own React. */
export function productionConfig(files: Files): InlineConfig {
  return {
    configFile: false,
    logLevel: "error",
    plugins: [react({ jsxRuntime: "automatic" })],
    resolve: { alias: aliasesTo(files) },
    // Vitest sets NODE_ENV to "test".
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
  };
}

/** Builds a folder's index.html, and gives the folder of the result. */
export async function buildPage(root: string, files: Files = "source") {
  const outDir = `${process.cwd()}/.cache/${root}`;
  const minify = !process.env.PROFILE;
  await build({ ...productionConfig(files), root, build: { outDir, emptyOutDir: true, minify } });
  return outDir;
}
