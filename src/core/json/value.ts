/**
 * A JSON number kept as it was spelled. In a decision it appears only where a double would
 * change the number, such as a 64-bit id.
 */
export class ExactNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }

  /** Writes the same number or throws: a rounded id must never reach a server. */
  toJSON(): unknown {
    const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
    if (rawJSON) return rawJSON(this.text);
    throw new TypeError(
      "JSON.stringify cannot write this number exactly. Use serializeDecision or writeJson.",
    );
  }
}

export type JsonNumber = number | ExactNumber;
export type Json = null | boolean | string | JsonNumber | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Key = string | number;
export type Path = Key[];
export type JsonType = "null" | "boolean" | "string" | "number" | "array" | "object";

export function isNumber(value: unknown): value is JsonNumber {
  return typeof value === "number" || value instanceof ExactNumber;
}

export function isContainer(value: unknown): value is Json[] | JsonObject {
  return typeof value === "object" && value !== null && !(value instanceof ExactNumber);
}

export function isObject(value: unknown): value is JsonObject {
  return isContainer(value) && !Array.isArray(value);
}

export function typeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (isNumber(value)) return "number";
  return Array.isArray(value) ? "array" : (typeof value as JsonType);
}

/** Reads own keys only, so that `constructor` is a key like any other. */
export function member(value: Json | undefined, key: Key): Json | undefined {
  return isContainer(value) && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
}

export function valueAt(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce(member, value);
}

/** Plain assignment to `__proto__` would change the prototype and lose the key. */
export function put<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key !== "__proto__") target[key] = value;
  else {
    const attributes = { value, enumerable: true, writable: true, configurable: true };
    Object.defineProperty(target, key, attributes);
  }
}

/** Copies a container, changing each member. An object loses the members mapped to `undefined`. */
export function mapMembers(
  container: Json[] | JsonObject,
  change: (value: Json, key: Key) => Json | undefined,
): Json[] | JsonObject {
  if (Array.isArray(container))
    return Array.from(container, (item, at) => change(item, at) ?? null);
  const copy: JsonObject = {};
  for (const key of Object.keys(container)) {
    const value = change(container[key] as Json, key);
    if (value !== undefined) put(copy, key, value);
  }
  return copy;
}

/** The path to the first value, at any depth, that passes the test. */
export function findPath(value: Json, test: (value: Json) => boolean): Path | undefined {
  if (test(value)) return [];
  if (!isContainer(value)) return undefined;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const rest = findPath((value as JsonObject)[key] as Json, test);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
