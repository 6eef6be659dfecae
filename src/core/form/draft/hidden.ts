import { tryReadJson } from "../../json/read.js";
import { isContainer, mapMembers, type Json, type Key, type Path } from "../../json/value.js";

/**
 * The hidden paths as they continue below a key. A model may send one object for a list of them, or
 * the reverse, and the path still holds.
 */
export function hiddenBelow(hidden: Path[], key: Key): Path[] {
  if (hidden.length === 0) return hidden;
  return hidden.flatMap((path) => {
    const [first, second] = path;
    if (first === "*" && key !== "*" && second === key) return [path.slice(1), path.slice(2)];
    if (first === "*" || String(first) === String(key)) return [path.slice(1)];
    return typeof key === "number" && /\D/.test(String(first ?? "")) ? [path] : [];
  });
}

/** Whether paths from `hiddenBelow` hide the member itself. */
export function hidesAll(hidden: Path[]): boolean {
  return hidden.some((path) => path.length === 0);
}

/** The parts of a value that the paths hide. */
export function* hiddenValues(value: Json, hidden: Path[]): Generator<Json> {
  if (hidden.length === 0) return;
  if (hidesAll(hidden)) {
    yield value;
    return;
  }
  // Models also send an object as JSON text.
  const content = typeof value === "string" && /^\s*[[{]/.test(value) ? tryReadJson(value) : value;
  if (!isContainer(content)) return;
  for (const [key, item] of Array.isArray(content) ? content.entries() : Object.entries(content)) {
    yield* hiddenValues(item, hiddenBelow(hidden, key));
  }
}

export function holdsHidden(value: Json | undefined, hidden: Path[]): boolean {
  return value !== undefined && hidden.length > 0 && !hiddenValues(value, hidden).next().done;
}

export function withoutHidden(value: Json, hidden: Path[]): Json {
  if (hidden.length === 0 || !isContainer(value)) return value;
  const visible = (key: Key): boolean => !hidesAll(hiddenBelow(hidden, key));
  const copy = mapMembers(value, (item, key) =>
    visible(key) ? withoutHidden(item, hiddenBelow(hidden, key)) : undefined,
  );
  return Array.isArray(copy) ? copy.filter((_, at) => visible(at)) : copy;
}
