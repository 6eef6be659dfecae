import type { ReactElement } from "react";
import type { CardTools } from "../parts/card-context.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

export function jsonControl(
  { row, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  return (
    <textarea
      {...inputProps}
      className="ack-input"
      data-kind="json"
      dir="ltr"
      rows={3}
      autoCapitalize="off"
      spellCheck={false}
      placeholder={placeholderFor(row, words)}
      value={editor.text(row)}
      onChange={(event) => editor.setText(row, event.target.value)}
    />
  );
}
