const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;

/** The part of a click event that tells a deliberate press from a stray one. */
export interface Press {
  detail?: number;
  clientX?: number;
  clientY?: number;
  nativeEvent?: object;
}

let lastTap: { x: number; y: number; at: number } | undefined;

/**
 * Whether a click is the second half of a double click. By then another card may have taken the
 * place of the one that the person meant.
 */
export function isStrayClick(press: Press | undefined): boolean {
  if (!press) return false;
  if ((press.detail ?? 0) > 1) return true;
  // Touch browsers do not all count taps.
  if (((press.nativeEvent ?? press) as { pointerType?: string }).pointerType !== "touch")
    return false;
  const before = lastTap;
  const tap = (lastTap = { x: press.clientX ?? 0, y: press.clientY ?? 0, at: performance.now() });
  return (
    before !== undefined &&
    tap.at - before.at < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - before.x, tap.y - before.y) < DOUBLE_TAP_PX
  );
}
