import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import { productionConfig } from "../support/page.js";

/** The kB, gzipped, of all script and style that the subjects need, React aside. */
export async function sizeOf(...subjects: string[]) {
  const source = subjects.map(
    (name) => `export * from "${import.meta.dirname}/subjects/${name}.tsx";`,
  );
  const config = productionConfig("built");
  const { output } = (await build({
    ...config,
    plugins: [
      config.plugins,
      {
        name: "entry",
        resolveId: (id) => (id === "entry" ? "\0entry" : null),
        load: (id) => (id === "\0entry" ? source.join("") : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: {
        input: "entry",
        external: /^react(-dom)?($|\/)/,
        preserveEntrySignatures: "strict",
      },
    },
    publicDir: false,
  })) as Rolldown.RolldownOutput;
  const files = output.map((file) => (file.type === "chunk" ? file.code : file.source));
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
}
