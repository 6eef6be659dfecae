import type { ReactElement } from "react";
import { isNullable } from "../../core/form/draft/read-edit.js";
import { choiceIndex } from "../../core/form/fields/fit.js";
import type { Choice } from "../../core/form/schema/schema.js";
import { markedText } from "../../core/form/typing/disguise.js";
import type { CardTools } from "../parts/card-context.js";
import { choiceList, optionText } from "./choice-search.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

/** A closed select cuts longer text off, so it is repeated below. */
const LONGEST_UNCLIPPED = 32;

/** Option values are positions, so that an id behind a title never reaches the page. */
export function choiceControl(
  { row, label, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const { node } = row;
  const choices = "choices" in node.field ? node.field.choices : [];
  const chosen = row.edit?.kind === "emptied" ? -1 : choiceIndex(choices, row.value);
  const textAt = (at: number): string => optionText(words, node, choices[at] as Choice);
  const canBeEmpty = chosen < 0 || !node.required || isNullable(node);
  const nullTitle = row.value === undefined ? undefined : node.field.nullTitle;
  const draw = (shown: number[]): ReactElement => (
    <>
      <select
        {...inputProps}
        className="ack-input"
        data-note={chosen < 0 ? "" : undefined}
        value={chosen < 0 ? "" : chosen}
        onChange={({ target }) =>
          editor.setValue(row, target.value ? choices[Number(target.value)]?.value : undefined)
        }
      >
        {canBeEmpty && (
          <option value="">
            {markedText(nullTitle ?? placeholderFor(row, words) ?? words.t("notSet"))}
          </option>
        )}
        {shown.map((at) => (
          <option key={at} value={at} dir="auto">
            {textAt(at)}
          </option>
        ))}
      </select>
      {chosen >= 0 && textAt(chosen).length > LONGEST_UNCLIPPED && (
        <p className="ack-hint" aria-hidden="true">
          <bdi>{textAt(chosen)}</bdi>
        </p>
      )}
    </>
  );
  return choiceList({ node, label, choices, chosen: [chosen], draw });
}
