import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";

export default defineConfig({
  root: import.meta.dirname,
  resolve: { alias: sourceAliases() },
  test: {
    environment: "jsdom",
    include: ["*.test.{ts,tsx}"],
    setupFiles: ["support/setup.ts"],
    testTimeout: 30_000,
    maxWorkers: 2,
  },
});
