import { configure } from "@testing-library/react";
import { afterEach, vi } from "vitest";
import "../../support/setup.ts";

configure({ asyncUtilTimeout: 10_000 });

afterEach(() => {
  vi.unstubAllGlobals();
  // A recipe keeps its client in a module, and each test needs a new one.
  vi.resetModules();
});
