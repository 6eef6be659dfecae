import type { Json } from "../../json/value.js";
import { isSecret, type Schema } from "../schema/schema.js";
import type { Hints } from "./field.js";

export function nonBlank(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() ? value : undefined;
}

/** Merges the annotations of flattened schemas. The nearest text wins, and any restriction holds. */
export function readHints(parts: Schema[]): Hints {
  const hints: Hints = {};
  let isShared = false;
  for (const { raw, choices } of parts) {
    hints.nullTitle ??= choices?.find(({ value }) => value === null)?.title;
    const title = nonBlank(raw.title);
    // Pydantic titles a definition with its class name, which says nothing about this use of it.
    if (title && !hints.title && title !== hints.typeName) {
      hints.title = title;
      hints.titleIsShared = isShared;
    }
    if (typeof raw.$ref === "string") {
      isShared = true;
      hints.typeName ??= /(?:\$defs|definitions)\/([^/]+)$/.exec(raw.$ref)?.[1];
    }
    hints.description ??= nonBlank(raw.description);
    hints.defaultValue ??= raw.default;
    hints.format ??= nonBlank(raw.format);
    hints.widget ??= nonBlank(raw["x-widget"]);
    hints.unit ??= nonBlank(raw["x-unit"]);
    if (raw["x-mask"]) hints.masked = true;
    if (isSecret(raw)) hints.secret = true;
    if (raw.readOnly === true) hints.readOnly = true;
  }
  return hints;
}
