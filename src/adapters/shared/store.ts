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
