import { defineConfig } from "vitest/config";
import { aliasesTo } from "../../scripts/entries.ts";

export default defineConfig({
  root: import.meta.dirname,
  resolve: { alias: aliasesTo("source") },
  test: {
    environment: "jsdom",
    include: ["*.test.{ts,tsx}"],
    setupFiles: ["support/setup.ts"],
    testTimeout: 30_000,
    maxWorkers: 2,
  },
});
