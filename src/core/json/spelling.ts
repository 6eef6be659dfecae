import { toDouble } from "./number.js";
import { ExactNumber, isContainer, mapMembers, type Json, type Key } from "./value.js";

// Hosts get plain numbers, so `1500.50` is remembered beside the object that holds it.
const spellings = new WeakMap<object, Map<Key, ExactNumber>>();

/** A copy for the host, in which every number that a double can hold is a plain number. */
export function toPlain<Value extends Json>(value: Value): Value {
  if (value instanceof ExactNumber) return (toDouble(value) ?? value) as Value;
  if (!isContainer(value)) return value;
  let spelled: Map<Key, ExactNumber> | undefined;
  const copy = mapMembers(value, (item, key) => {
    if (item instanceof ExactNumber) (spelled ??= new Map()).set(key, item);
    return toPlain(item);
  });
  if (spelled) spellings.set(copy, spelled);
  return copy as Value;
}

/** A member as it was spelled, unless the host has changed it since `toPlain`. */
export function respell(container: object, key: Key, value: Json): Json {
  if (typeof value !== "number") return value;
  const spelled = spellings.get(container)?.get(key);
  return spelled && Number(spelled.text) === value ? spelled : value;
}

/** The reverse of `toPlain`: a copy in which numbers are spelled as they were. */
export function toSpelled(value: Json): Json {
  return isContainer(value)
    ? mapMembers(value, (item, key) => toSpelled(respell(value, key, item)))
    : value;
}
