import type { Approvals, ApprovalStore } from "./approvals.js";

/** Reads a new snapshot only after `changed`, so that React sees a stable one in between. */
export function createStore(read: () => Approvals): ApprovalStore & { changed: () => void } {
  const listeners = new Set<() => void>();
  let snapshot: Approvals | undefined;
  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    getSnapshot: () => (snapshot ??= read()),
    changed() {
      snapshot = undefined;
      for (const listener of listeners) listener();
    },
  };
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Calls back once a time has passed, unless it is weeks away. Gives a function that stops it. */
export function whenPast(time: number, callback: () => void): () => void {
  const delay = Math.max(time - Date.now(), 0);
  // A timer can fire a millisecond early, and a longer one than this fires at once.
  const timer = delay < LONGEST_TIMER_MS ? setTimeout(callback, delay + 1) : undefined;
  return () => clearTimeout(timer);
}
