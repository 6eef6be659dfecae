import type { ReactElement } from "react";
import type { CardTools } from "../parts/card-context.js";
import type { BuiltInProps } from "./control.js";

export function booleanControl(
  { row, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const isUnset = typeof row.value !== "boolean";
  return (
    <span className="ack-check">
      <input
        {...inputProps}
        // Unset is not "no", and only a script can make a checkbox say so.
        ref={(input) => {
          if (input) input.indeterminate = isUnset;
        }}
        // On a checkbox, "required" would mean that it must be ticked.
        aria-required={undefined}
        type="checkbox"
        checked={row.value === true}
        onChange={(event) => editor.setValue(row, event.target.checked)}
      />
      <span aria-hidden="true" data-note={isUnset ? "" : undefined}>
        {words.show(row, true)}
      </span>
    </span>
  );
}
