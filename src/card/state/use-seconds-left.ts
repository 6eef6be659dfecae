import { useMemo, useSyncExternalStore } from "react";

/** The countdown shows for this long before a deadline. */
const COUNTDOWN_MS = 5 * 60_000;
/** Timers stop while a laptop sleeps and overflow after 24 days, so a far deadline is polled. */
const POLL_MS = 30_000;

interface Countdown {
  subscribe: (listener: () => void) => () => void;
  read: () => number | undefined;
  /** Reads the clock again at once. */
  refresh: () => void;
}

const nothing = (): undefined => undefined;
const NO_COUNTDOWN: Countdown = { subscribe: () => nothing, read: nothing, refresh: nothing };

function createCountdown(deadline: number): Countdown {
  const left = (): number => deadline - Date.now();
  const measure = (): number | undefined =>
    left() > COUNTDOWN_MS ? undefined : Math.max(0, Math.ceil(left() / 1000));
  let seconds = measure();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let notify: (() => void) | undefined;

  function refresh(): void {
    clearTimeout(timer);
    seconds = measure();
    if (!notify) return;
    const wait =
      seconds === undefined ? Math.min(left() - COUNTDOWN_MS, POLL_MS) : left() % 1000 || 1000;
    if (seconds !== 0) timer = setTimeout(refresh, wait);
    notify();
  }

  return {
    read: () => seconds,
    refresh,
    subscribe(listener) {
      notify = listener;
      window.addEventListener("focus", refresh);
      document.addEventListener("visibilitychange", refresh);
      refresh();
      return () => {
        notify = undefined;
        clearTimeout(timer);
        window.removeEventListener("focus", refresh);
        document.removeEventListener("visibilitychange", refresh);
      };
    },
  };
}

/** Whole seconds to the deadline once it is near, 0 once it has passed, else `undefined`. */
export function useSecondsLeft(deadline: number | undefined): [number | undefined, () => void] {
  const countdown = useMemo(
    () => (deadline === undefined ? NO_COUNTDOWN : createCountdown(deadline)),
    [deadline],
  );
  return [useSyncExternalStore(countdown.subscribe, countdown.read, nothing), countdown.refresh];
}
