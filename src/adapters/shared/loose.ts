import { isObject } from "../../core/json/value.js";

// An SDK's types describe what a server should send. These read what it did send.

export function get(value: unknown, ...path: string[]): unknown {
  return path.reduce<unknown>(
    (holder, key) =>
      isObject(holder) && (Object.hasOwn(holder, key) || !(key in Object.prototype))
        ? holder[key]
        : undefined,
    value,
  );
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = get(value, ...path);
  return typeof found === "string" && found.trim() ? found : undefined;
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The texts of a result: the result itself, or its blocks of type `text`. */
export function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return [content].flat().flatMap((block) => {
    return (get(block, "type") === "text" && textAt(block, "text")) || [];
  });
}
