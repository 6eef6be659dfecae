/** A timer set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Calls back once a time has passed, unless it is weeks away. Gives a function that stops it. */
export function whenPast(time: number, callback: () => void): () => void {
  const delay = Math.max(time - Date.now(), 0);
  // A timer can fire a millisecond early.
  const timer = delay < LONGEST_TIMER_MS ? setTimeout(callback, delay + 1) : undefined;
  return () => clearTimeout(timer);
}
