import { fileURLToPath } from "node:url";
import { build } from "vite";

const root = fileURLToPath(new URL("..", import.meta.url));
const outDir = process.argv[2] ?? "dist/element";

/** Asks Chromium to compile the whole script as it loads, off the main thread. */
const EAGER = "//# allFunctionsCalledOnLoad";

// A build for each, so that they share no chunk: a page gets everything from one script.
for (const name of ["index", "card"]) {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      license: { fileName: `${name}.licenses.md` },
      lib: { entry: `src/element/${name}.ts`, formats: ["es"], fileName: () => `${name}.js` },
      rolldownOptions: { output: { minify: true, postBanner: EAGER } },
    },
  });
}
