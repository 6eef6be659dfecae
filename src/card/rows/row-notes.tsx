import type { ReactNode } from "react";
import { proposedRow } from "../../core/form/draft/resolve.js";
import type { Row } from "../../core/form/draft/row.js";
import { isGroup } from "../../core/form/fields/field.js";
import { fits } from "../../core/form/fields/fit.js";
import type { Issue } from "../../core/form/rules/issue.js";
import { isDisguised } from "../../core/form/typing/disguise.js";
import { skipsRule } from "../../core/proposal/row-diagnostics.js";
import type { CardTools } from "../parts/card-context.js";
import { foldable, HINT_FOLD, VALUE_FOLD } from "../parts/text.js";
import type { ControlProps } from "../options.js";
import { innerRow, Transition } from "./value.js";

export interface RowNotes {
  issue?: Issue;
  error: ReactNode;
  hint: ReactNode;
  inputProps: ControlProps["inputProps"];
  diagnostic?: string;
}

/** The issue to show. A field that has only just been added is not scolded for being empty. */
function shownIssue(row: Row, { wasAttempted, isEditing }: CardTools): Issue | undefined {
  const { issue, node } = row;
  const isUntouched =
    node.original === undefined &&
    !row.edit &&
    (node.parent?.isNew || !node.parent?.label || node.label === undefined);
  const isEarly =
    (issue?.code === "required" && isUntouched && node.required) || issue?.code === "keyEmpty";
  return isEditing && (wasAttempted || !isEarly) ? issue : undefined;
}

/** The error and the hints of a row, and the attributes that tie them to its control. */
export function rowNotes(
  row: Row,
  label: string,
  card: CardTools,
  issue = shownIssue(row, card),
): RowNotes {
  const { words, idPrefix, isEditing } = card;
  const { node } = row;
  const { description, defaultValue } = node.field;
  const id = idPrefix + row.id;
  const hints: ReactNode[] = [];
  const isVariant = node.parent?.field.kind === "union";
  const skips = !isGroup(node.field) && skipsRule(node);
  if (isEditing) {
    const isNew =
      description !== label && !(isVariant && description === node.parent?.field.description);
    if (description && isNew) hints.push(<bdi>{foldable(description, HINT_FOLD)}</bdi>);
    const hasDefault =
      defaultValue != null && !node.secret && !isGroup(node.field) && node.hidden.length === 0;
    if (hasDefault && row.value === undefined && fits(node.field, defaultValue)) {
      hints.push(words.t("defaultHint", { value: words.show({ ...row, value: defaultValue }) }));
    }
    if (node.fallback) hints.push(words.t("cannotEdit"));
    if (skips) hints.push(words.t("checkedByServer"));
  }
  const described = [issue && `${id}-error`, hints.length > 0 && `${id}-hint`].filter(Boolean);
  return {
    issue,
    diagnostic: node.fallback?.code ?? (skips ? "rule-skipped" : undefined),
    error: issue && (
      // Where no control can carry the error, the error itself takes the focus.
      <p
        id={`${id}-error`}
        className="ack-error"
        tabIndex={-1}
        data-invalid={isGroup(node.field) || node.locked ? "" : undefined}
      >
        {words.explain(issue, row)}
      </p>
    ),
    hint: hints.length > 0 && (
      <div id={`${id}-hint`} className="ack-hint">
        {hints.map((hint, at) => (
          <p key={at}>{hint}</p>
        ))}
      </div>
    ),
    inputProps: {
      id,
      "aria-invalid": issue && true,
      "aria-required": node.required || undefined,
      "aria-describedby": described.join(" ") || undefined,
    },
  };
}

/** Whether a row's value fits on a line of text, as opposed to being drawn member by member. */
export function isSimple(row: Row): boolean {
  return innerRow(row).children.length === 0;
}

export function todayLine(row: Row, { words }: CardTools): ReactNode {
  const today = row.node.previous && proposedRow(row.node.previous);
  if (!today || !isSimple(today) || !isSimple(row)) return null;
  return (
    <p className="ack-hint">
      {words.t("fromToday")} <Transition from={today} to={row} />
    </p>
  );
}

/** The lines under a control: what the text really holds, today's value, and the person's change. */
export function changeLines(row: Row, card: CardTools): ReactNode {
  const { words } = card;
  const { node, before, value } = row;
  // Text that is no value yet has nothing to point to.
  const isChange = before && isSimple(before) && isSimple(row) && value !== before.value;
  const isInAddedItem = node.parent?.isNew && node.original === undefined;
  // An input cannot mark a character, so the marked text is repeated under it.
  const isMarked = !node.secret && !isChange && node.field.kind !== "choice" && isDisguised(value);
  if (!isMarked && !isChange && !node.previous) return null;
  return (
    <>
      {isMarked && <p className="ack-preview">{foldable(value as string, VALUE_FOLD)}</p>}
      {todayLine(row, card)}
      {isChange && (!isInAddedItem || isDisguised(value)) && (
        <p className="ack-change">
          {words.t("changed")} <Transition from={before} to={row} />
        </p>
      )}
    </>
  );
}
