import "@testing-library/jest-dom/vitest";
import { cleanup } from "@testing-library/react";
import { afterEach, vi } from "vitest";

// A failed query names what it looked for; a dump of the whole card only buries that.
process.env.DEBUG_PRINT_LIMIT ??= "0";

afterEach(() => {
  cleanup();
  vi.useRealTimers();
  vi.restoreAllMocks();
});
