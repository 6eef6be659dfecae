import type { ReactElement } from "react";
import { useCard } from "../parts/card-context.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

export function JsonControl({ row, inputProps }: BuiltInProps): ReactElement {
  const { editor, words } = useCard();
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
