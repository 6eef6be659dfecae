import { useMemo, useSyncExternalStore } from "react";
import { createScope, type Scope } from "../state/scope.js";
import { useSecondsLeft } from "../state/use-seconds-left.js";
import { isRoutine, isWaiting, stateOf, type Member } from "./queue-state.js";

interface Watcher {
  subscribe: (listener: () => void) => () => void;
  /** Each change has every member read again, so many changes in a row are counted as one. */
  countOnceAfter: (changes: () => void) => void;
}

function watch({ decisions, drafts }: Scope): Watcher {
  let notify: (() => void) | undefined;
  let isPaused = false;
  return {
    subscribe(listener) {
      notify = listener;
      const hear = (): void => (isPaused ? undefined : listener());
      const stops = [decisions, drafts].map((store) => store.subscribe(undefined, hear));
      return () => stops.forEach((stop) => stop());
    },
    countOnceAfter(changes) {
      isPaused = true;
      changes();
      isPaused = false;
      notify?.();
    },
  };
}

/** A letter for each member: routine, waiting, held, or none of these. As text, it compares cheaply. */
export function useMarks(scope: Scope, members: Member[]): [string, Watcher["countOnceAfter"]] {
  const watcher = useMemo(() => watch(scope), [scope]);
  const read = (from: Scope, now: number): string =>
    members
      .map((member) => {
        if (isWaiting(from, member, now)) return isRoutine(from, member) ? "r" : "w";
        return stateOf(from, member, now) === "held" ? "h" : "-";
      })
      .join("");
  const marks = useSyncExternalStore(
    watcher.subscribe,
    () => read(scope, Date.now()),
    () => read(createScope(), 0),
  );
  // The count also changes when the next deadline passes.
  const deadline = members.reduce(
    (next, { proposal }, at) =>
      Math.min(next, (marks[at] !== "-" && proposal.expiresAt) || Infinity),
    Infinity,
  );
  useSecondsLeft(deadline === Infinity ? undefined : deadline);
  return [marks, watcher.countOnceAfter];
}
