import { useState, type ChangeEvent, type KeyboardEvent, type ReactElement } from "react";
import { useCard } from "../parts/card-context.js";
import { Value } from "../rows/value.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

/** About what a 360 px column shows on one line. Longer text wraps, so none of it is out of sight. */
const ONE_LINE = 34;
/** A browser takes seconds to lay out a megabyte in a text box, so a longer text waits to be opened. */
const LONGEST_UNASKED = 100_000;
const INPUT_MODES = new Map<unknown, "email" | "url">([
  ["email", "email"],
  ["uri", "url"],
]);

export function TextControl({ row, label, inputProps }: BuiltInProps): ReactElement {
  const { editor, words } = useCard();
  const { field, original } = row.node;
  const proposed = typeof original === "string" ? original : "";
  const [isOpened, setOpened] = useState(false);
  if (proposed.length > LONGEST_UNASKED && !isOpened) {
    return (
      <>
        <p>
          <Value row={row} isRevealed />
        </p>
        <button
          {...inputProps}
          aria-required={undefined}
          type="button"
          className="ack-link ack-more"
          aria-label={`${label}: ${words.t("editLong")}`}
          onClick={() => setOpened(true)}
        >
          {words.t("editLong")}
        </button>
      </>
    );
  }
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
  return (
    <textarea
      rows={3}
      autoFocus={isOpened}
      onKeyDown={isMultiline ? undefined : keepOneLine}
      {...shared}
    />
  );
}

/** A text that only wraps gets a line break from Shift+Enter alone, never by habit. */
function keepOneLine(event: KeyboardEvent): void {
  if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing)
    event.preventDefault();
}
