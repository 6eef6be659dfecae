import { memo, type ReactElement } from "react";
import { proposedRow } from "../../core/form/draft/resolve.js";
import type { Row } from "../../core/form/draft/row.js";
import { isGroup } from "../../core/form/fields/field.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { fieldControl, hostControl } from "../controls/field-control.js";
import { useCard, type CardTools } from "../parts/card-context.js";
import { marked } from "../parts/text.js";
import { groupRow } from "./group-row.js";
import { changeLines, isSimple, rowNotes } from "./row-notes.js";
import { rowTools, type Membership } from "./row-tools.js";
import { innerRow, SecretValue, Transition, Value } from "./value.js";

export interface RowProps extends Membership {
  row: Row;
  label: string;
  /** The label is for screen readers only: the row's place already says what it is. */
  isBare?: boolean;
}

/** Draws any row. A row keeps its identity until it changes, so an edit redraws only its own. */
export const RowView = memo(function RowView(props: RowProps): ReactElement {
  const card = useCard();
  const { row } = props;
  const { node } = row;
  const isEditable = card.isEditing && !node.locked;
  if (!isGroup(node.field)) {
    const isFixed = node.constant !== undefined && !row.changed;
    return isEditable && !isFixed ? controlRow(props, card) : textRow(props, card);
  }
  if (isEditable && hostControl(card.components, node.field)) return controlRow(props, card);
  const isOneLine =
    isSimple(row) &&
    [row.before, node.previous && proposedRow(node.previous)].every((one) => !one || isSimple(one));
  return isEditable || !isOneLine ? groupRow(props, card) : textRow(props, card);
});

function controlRow(props: RowProps, card: CardTools): ReactElement {
  const { row, label, isBare } = props;
  const name = markedText(label);
  const { inputProps, error, hint, diagnostic } = rowNotes(row, label, card);
  return (
    <div
      className="ack-row"
      part="row"
      data-row={row.id}
      data-layout={isBare ? "bare" : "control"}
      data-changed={row.changed ? "" : undefined}
      data-diagnostic={diagnostic}
    >
      <label className={isBare ? "ack-unseen" : "ack-label"} htmlFor={inputProps.id}>
        {marked(label)}
      </label>
      {/* Another kind of value gets another element. */}
      <div key={row.node.field.kind} className="ack-stack">
        {fieldControl({ row, label: name, inputProps }, card)}
        {error}
        {changeLines(row, card)}
        {hint}
      </div>
      {row.node.parent?.field.kind !== "union" && rowTools(props, name, card)}
    </div>
  );
}

/** In a narrow card, long text goes under its label. */
function isLong({ node, value }: Row): boolean {
  const isShownAsIs = node.field.kind === "text" && !node.masked && !node.secret && !node.withheld;
  return isShownAsIs && typeof value === "string" && (value.length > 60 || value.includes("\n"));
}

function textRow(props: RowProps, card: CardTools): ReactElement {
  const { row, label, isBare, tools } = props;
  const { node } = row;
  const inner = innerRow(row);
  const { error, hint, diagnostic } = rowNotes(row, label, card);
  const today = node.previous && proposedRow(node.previous);
  const before =
    node.parent?.isNew && node.original === undefined ? undefined : (row.before ?? inner.before);
  const from = today ?? before;
  const isSecret =
    inner.node.secret && !inner.node.masked && !inner.node.withheld && inner.value != null;
  return (
    <div
      className="ack-row"
      part="row"
      data-row={row.id}
      data-layout={isBare ? "bare" : "text"}
      data-long={isLong(inner) ? "" : undefined}
      data-changed={before ? "" : undefined}
      data-diagnostic={diagnostic}
    >
      <span className={isBare ? "ack-unseen" : "ack-label"}>{marked(label)}</span>
      <div className="ack-stack">
        <p>
          {isSecret ? (
            <SecretValue row={row} label={markedText(label)} />
          ) : from ? (
            <Transition from={from} to={row} />
          ) : (
            <Value row={row} />
          )}
          {before && (!today || isSecret) && (
            <span className="ack-tag">{card.words.t("edited")}</span>
          )}
        </p>
        {before && today && (
          <p className="ack-change">
            {card.words.t("changed")} <Transition from={before} to={row} />
          </p>
        )}
        {error}
        {hint}
      </div>
      {tools && rowTools(props, markedText(label), card)}
    </div>
  );
}
