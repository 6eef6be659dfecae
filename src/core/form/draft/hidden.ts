import { isContainer, mapMembers, type Json, type Key, type Path } from "../../json/value.js";

/** The hidden paths as they continue below a key. */
export function hiddenBelow(hidden: Path[], key: Key): Path[] {
  if (hidden.length === 0) return hidden;
  return hidden
    .filter(([first]) => first === "*" || String(first) === String(key))
    .map((path) => path.slice(1));
}

/** Whether paths from `hiddenBelow` hide the member itself. */
export function hidesAll(hidden: Path[]): boolean {
  return hidden.some((path) => path.length === 0);
}

export function holdsHidden(value: Json | undefined, hidden: Path[]): boolean {
  if (value === undefined || hidden.length === 0) return false;
  if (hidesAll(hidden)) return true;
  return (
    isContainer(value) &&
    Object.entries(value).some(([key, item]) => holdsHidden(item, hiddenBelow(hidden, key)))
  );
}

export function withoutHidden(value: Json, hidden: Path[]): Json {
  if (hidden.length === 0 || !isContainer(value)) return value;
  const visible = (key: Key): boolean => !hidesAll(hiddenBelow(hidden, key));
  const copy = mapMembers(value, (item, key) =>
    visible(key) ? withoutHidden(item, hiddenBelow(hidden, key)) : undefined,
  );
  return Array.isArray(copy) ? copy.filter((_, at) => visible(at)) : copy;
}
