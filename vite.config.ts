import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { eagerFunctions } from "./scripts/eager-functions.ts";
import { libraryEntries, aliasesTo } from "./scripts/entries.ts";

export default defineConfig({
  plugins: [react(), eagerFunctions(/^(core|card|chat)\//)],
  resolve: { alias: aliasesTo("source") },
  publicDir: false,
  build: {
    target: "es2022",
    minify: false,
    lib: { entry: libraryEntries(), formats: ["es"] },
    rolldownOptions: {
      external: (id) => !/^[./\0]|^[A-Z]:/.test(id),
      // One file a module, so that a host's bundler can leave out what it does not use.
      output: { preserveModules: true, preserveModulesRoot: "src", entryFileNames: "[name].js" },
    },
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          environment: "jsdom",
          include: ["test/unit/**/*.test.{ts,tsx}"],
          setupFiles: ["test/support/setup.ts"],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.{ts,tsx}"],
          fileParallelism: false,
          testTimeout: 120_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 10_000 } },
        },
      },
    ],
  },
});
