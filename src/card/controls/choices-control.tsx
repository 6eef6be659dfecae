import type { ReactElement } from "react";
import { choiceIndex } from "../../core/form/fields/fit.js";
import type { Choice } from "../../core/form/schema/schema.js";
import type { Json } from "../../core/json/value.js";
import type { CardTools } from "../parts/card-context.js";
import { Value } from "../rows/value.js";
import { choiceList, isSearchable, optionText } from "./choice-search.js";
import type { BuiltInProps } from "./control.js";

export function choicesControl(
  { row, label, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const { node } = row;
  const choices = "choices" in node.field ? node.field.choices : [];
  const positions = (value: Json | undefined): number[] =>
    Array.isArray(value)
      ? value.map((item) => choiceIndex(choices, item)).filter((at) => at >= 0)
      : [];
  const chosen = new Set(row.edit?.kind === "emptied" ? [] : positions(row.value));

  function toggle(index: number): void {
    const wanted = new Set(chosen);
    if (!wanted.delete(index)) wanted.add(index);
    // Proposed items keep their order, so a box ticked off and on again is no change.
    const order = new Set([...positions(node.original).filter((at) => wanted.has(at)), ...wanted]);
    editor.setValue(
      row,
      order.size > 0 ? [...order].map((at) => choices[at]?.value ?? null) : undefined,
    );
  }

  const draw = (shown: number[]): ReactElement => (
    <>
      <div
        className="ack-options"
        id={inputProps.id}
        role="group"
        aria-label={label}
        aria-describedby={inputProps["aria-describedby"]}
      >
        {shown.map((at) => (
          <label key={at} className="ack-check">
            <input
              type="checkbox"
              aria-invalid={inputProps["aria-invalid"]}
              checked={chosen.has(at)}
              onChange={() => toggle(at)}
            />
            <bdi>{optionText(words, node, choices[at] as Choice)}</bdi>
          </label>
        ))}
      </div>
      {/* A searchable list scrolls, and a ticked box may be out of sight. */}
      {isSearchable(choices) && chosen.size > 0 && !row.changed && (
        <p className="ack-hint">
          <Value row={row} />
        </p>
      )}
    </>
  );
  return choiceList({ node, label, choices, chosen: [...chosen], draw });
}
