// @vitest-environment node
import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

test("core loads in one esbuild bundle with an SDK that imports zod on demand", () => {
  const contents = `
    import { parseProposal } from "./src/core/index.ts";
    globalThis.loadSdk = () => import("zod/v4-mini");
    console.log(parseProposal("{}").mode);`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  });
  const input = outputFiles[0]!.text;
  expect(execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" })).toBe(
    "invalid\n",
  );
});
