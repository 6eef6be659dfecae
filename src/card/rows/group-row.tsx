import { useMemo, type ReactElement } from "react";
import { canOpen, canSwitch } from "../../core/form/draft/abilities.js";
import { proposedRow } from "../../core/form/draft/resolve.js";
import type { Row } from "../../core/form/draft/row.js";
import { isGroup, type UnionShape } from "../../core/form/fields/field.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { pickerLabel, VariantPicker } from "../controls/variant-picker.js";
import { CardContext, useCard, type CardTools } from "../parts/card-context.js";
import { marked } from "../parts/text.js";
import { AddButton, Members } from "./members.js";
import { changeLines, isSimple, rowNotes, todayLine } from "./row-notes.js";
import { rowTools } from "./row-tools.js";
import { RowView, type RowProps } from "./row-view.js";
import { Value } from "./value.js";

/** An object, a list or a union: a named group around its members. */
export function groupRow(props: RowProps, card: CardTools): ReactElement {
  const { row, label, isBare } = props;
  const { node, before } = row;
  const name = markedText(label);
  const { inputProps, error, hint, diagnostic } = rowNotes(row, label, card);
  const today = node.previous && proposedRow(node.previous);
  const isAddition = before?.value == null;
  return (
    <div
      className="ack-row"
      part="row"
      role="group"
      aria-label={(card.namePrefix ?? "") + name}
      aria-describedby={inputProps["aria-describedby"]}
      data-row={row.id}
      data-layout={isBare ? "bare" : "group"}
      data-changed={before ? "" : undefined}
      data-diagnostic={diagnostic}
    >
      {!isBare && (
        <span className="ack-label">
          {marked(label)}
          {before && !card.isEditing && <span className="ack-tag">{card.words.t("edited")}</span>}
        </span>
      )}
      <div className="ack-stack">
        {hint}
        {error}
        {node.field.kind === "union" ? (
          <Variant row={row} label={label} shape={node.field} />
        ) : (
          <Content row={row} label={label} />
        )}
        {node.field.kind === "union" ? todayLine(row, card) : changeLines(row, card)}
        {today && !(isSimple(today) && isSimple(row)) && (
          <Earlier row={today} label={label} title={card.words.t("today")} />
        )}
        {before &&
          !isAddition &&
          (node.field.kind === "union" || !(isSimple(before) && isSimple(row))) && (
            <Earlier row={before} label={label} title={card.words.t("was")} />
          )}
      </div>
      {card.isEditing && node.parent?.field.kind !== "union" && rowTools(props, name, card)}
    </div>
  );
}

function Content({ row, label }: { row: Row; label: string }): ReactElement {
  const { isEditing, editor, focusRow, words } = useCard();
  const open = (): void => {
    focusRow(row.id);
    editor.open(row);
  };
  return (
    <>
      {row.children.length === 0 && (
        <p>
          <Value row={row} />
        </p>
      )}
      {row.isOpen && <Members row={row} label={label} />}
      {isEditing && canOpen(row) && (
        <AddButton
          name={words.t("addLabel", { label: markedText(label) })}
          text={words.t("add")}
          onClick={open}
        />
      )}
    </>
  );
}

function Variant({
  row,
  label,
  shape,
}: {
  row: Row;
  label: string;
  shape: UnionShape;
}): ReactElement {
  const card = useCard();
  const [inner] = row.children;
  const { inputProps } = rowNotes(row, label, card);
  const hasPicker = card.isEditing && canSwitch(row);
  return (
    <>
      {hasPicker && (
        <div className="ack-row" data-layout="picker">
          <label className="ack-label" htmlFor={inputProps.id}>
            {pickerLabel(shape, card.words)}
          </label>
          <div className="ack-stack">
            <VariantPicker row={row} inputProps={inputProps} />
          </div>
        </div>
      )}
      {inner &&
        (isGroup(inner.node.field) && inner.isOpen ? (
          <VariantMembers row={inner} label={label} hidesTag={hasPicker} />
        ) : (
          <RowView row={inner} label={label} isBare />
        ))}
      {!inner && !hasPicker && (
        <p>
          <Value row={row} />
        </p>
      )}
    </>
  );
}

/** A variant's members join the union's own group, which already bears the name. */
function VariantMembers({
  row,
  label,
  hidesTag,
}: {
  row: Row;
  label: string;
  hidesTag: boolean;
}): ReactElement {
  const card = useCard();
  const { error, hint } = rowNotes(row, label, card);
  const { before } = row;
  return (
    <>
      {hint}
      {error}
      <Members row={row} label={label} hidesTag={hidesTag} />
      {before?.value != null && <Earlier row={before} label={label} title={card.words.t("was")} />}
    </>
  );
}

/** A whole earlier value, read-only, for a change that no "old → new" line can show. */
function Earlier({ row, label, title }: { row: Row; label: string; title: string }): ReactElement {
  const card = useCard();
  const tools = useMemo(
    () => ({
      ...card,
      isEditing: false,
      idPrefix: `${card.idPrefix}was`,
      namePrefix: `${title}: `,
    }),
    [card, title],
  );
  return (
    <details className="ack-details" open={row.children.length <= 5}>
      <summary>{title}</summary>
      <CardContext.Provider value={tools}>
        <div className="ack-earlier">
          <RowView row={row} label={label} isBare />
        </div>
      </CardContext.Provider>
    </details>
  );
}
