// @vitest-environment node
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(join(import.meta.dirname, path), "utf8");

test("each recipe in the docs is a file that is type-checked and run here", () => {
  const recipes = readdirSync(join(import.meta.dirname, "recipes")).map(
    (name) => `recipes/${name}`,
  );
  const files = [...recipes, "next-app/app/api/chat/route.ts"].map(read);
  const blocks = [...read("../../docs/adapters.md").matchAll(/^```tsx?\n([^]*?)^```/gm)];
  // CopilotKit would double the size of this package, so its recipe is not installed.
  const checked = blocks.map(([, code]) => code).filter((code) => !code.includes("@copilotkit"));
  expect(checked.toSorted()).toEqual(files.toSorted());
});
