export interface Listeners {
  /** With no identity, the listener hears of every proposal. */
  subscribe: (identity: string | undefined, listener: () => void) => () => void;
  notify: (identity: string) => void;
  has: (identity: string) => boolean;
}

/** Listeners by proposal, so that a change to one card wakes no other. */
export function createListeners(): Listeners {
  const groups = new Map<string | undefined, Set<() => void>>();
  return {
    subscribe(identity, listener) {
      const group = groups.get(identity) ?? new Set();
      groups.set(identity, group.add(listener));
      return () => {
        if (group.delete(listener) && group.size === 0) groups.delete(identity);
      };
    },
    notify(identity) {
      for (const key of [identity, undefined])
        for (const listener of groups.get(key) ?? []) listener();
    },
    has: (identity) => groups.has(identity),
  };
}
