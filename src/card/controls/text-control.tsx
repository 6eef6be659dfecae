import type { ChangeEvent, KeyboardEvent, ReactElement } from "react";
import type { CardTools } from "../parts/card-context.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

/** About what a 360 px column shows on one line. Longer text wraps, so none of it is out of sight. */
const ONE_LINE = 34;
const INPUT_MODES = new Map<unknown, "email" | "url">([
  ["email", "email"],
  ["uri", "url"],
]);

export function textControl(
  { row, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const { field, original } = row.node;
  const proposed = typeof original === "string" ? original : "";
  const isMultiline = (field.kind === "text" && field.multiline) || /[\n\r]/.test(proposed);
  const shared = {
    ...inputProps,
    className: "ack-input",
    dir: "auto",
    autoComplete: "off",
    inputMode: INPUT_MODES.get(field.format),
    spellCheck: row.node.secret || field.format ? false : undefined,
    placeholder: placeholderFor(row, words),
    value: editor.text(row),
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      editor.setText(row, event.target.value),
  };
  if (!isMultiline && proposed.length <= ONE_LINE) return <input type="text" {...shared} />;
  return <textarea rows={3} onKeyDown={isMultiline ? undefined : keepOneLine} {...shared} />;
}

/** A text that only wraps gets a line break from Shift+Enter alone, never by habit. */
function keepOneLine(event: KeyboardEvent): void {
  if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing)
    event.preventDefault();
}
