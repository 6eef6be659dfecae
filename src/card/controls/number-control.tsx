import type { ReactElement } from "react";
import { isNumber } from "../../core/json/value.js";
import type { CardTools } from "../parts/card-context.js";
import { marked } from "../parts/text.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

/** A text input: `type="number"` rounds long numbers, drops half-typed ones and obeys the wheel. */
export function numberControl(
  { row, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const { field, unit } = row.node;
  // A phone's number pad has no minus key.
  const hasPad = field.kind === "number" && !field.signed;
  const unitId = unit && `${inputProps.id}-unit`;
  const input = (
    <input
      {...inputProps}
      aria-describedby={
        [unitId, inputProps["aria-describedby"]].filter(Boolean).join(" ") || undefined
      }
      type="text"
      className="ack-input"
      data-kind="number"
      inputMode={hasPad ? (field.integer ? "numeric" : "decimal") : undefined}
      autoComplete="off"
      placeholder={placeholderFor(row, words)}
      value={editor.text(row)}
      onChange={(event) => editor.setText(row, event.target.value)}
    />
  );
  if (!unit) return input;
  // Grouped, a long amount can be checked at a glance. A change or a `previous` shows it already.
  const isReadBack =
    isNumber(row.value) &&
    Math.abs(Number(row.value)) >= 1000 &&
    !row.changed &&
    !row.node.previous;
  return (
    <>
      <div className="ack-inline">
        {input}
        <bdi id={unitId} className="ack-unit">
          {marked(unit)}
        </bdi>
      </div>
      {isReadBack && (
        <p className="ack-hint">
          <bdi suppressHydrationWarning>{words.show(row, true)}</bdi>
        </p>
      )}
    </>
  );
}
