import { act } from "@testing-library/react";
import { vi } from "vitest";

/** A reply that the test gives when it chooses. */
export function laterReply() {
  let settle!: (value: unknown) => void;
  let reject!: (error: Error) => void;
  const promise = new Promise<any>((...both) => ([settle, reject] = both));
  return {
    promise,
    give: (value?: unknown) => act(async () => settle(value)),
    fail: () => act(async () => reject(new Error("lost"))),
  };
}

/** Lets time pass under fake timers. */
export const wait = (ms: number) => act(() => vi.advanceTimersByTimeAsync(ms));

export const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();
