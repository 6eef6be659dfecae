import { respell } from "./spelling.js";
import { ExactNumber, isContainer, type Json } from "./value.js";

/** Like `JSON.stringify`, but every number keeps its digits and its spelling. */
export function writeJson(value: unknown, indent = ""): string {
  return write(value, indent, indent && "\n");
}

function write(value: unknown, indent: string, margin: string): string {
  if (value instanceof ExactNumber || typeof value === "bigint") return String(value);
  if (!isContainer(value) || typeof (value as { toJSON?: unknown }).toJSON === "function") {
    return JSON.stringify(value) ?? "null";
  }
  const inner = margin + indent;
  const text = (item: Json, key: string | number): string =>
    write(respell(value, key, item), indent, inner);
  const members = Array.isArray(value)
    ? Array.from(value, text)
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${JSON.stringify(key)}:${indent && " "}${text(item, key)}`);
  const body = members.length > 0 ? inner + members.join(`,${inner}`) + margin : "";
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}
