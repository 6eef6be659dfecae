import { useEffect, useMemo, useRef, type ReactElement } from "react";
import { canAdd } from "../../core/form/draft/abilities.js";
import { tagKeyOf } from "../../core/form/draft/members.js";
import type { Row } from "../../core/form/draft/row.js";
import { isGroup } from "../../core/form/fields/field.js";
import { isDisguised, markedText } from "../../core/form/typing/disguise.js";
import { useCard } from "../parts/card-context.js";
import { Icon } from "../parts/icon.js";
import { marked } from "../parts/text.js";
import { RowList } from "./row-list.js";
import { rowNotes } from "./row-notes.js";
import { rowTools, type MemberTools } from "./row-tools.js";
import { RowView } from "./row-view.js";

interface MembersProps {
  row: Row;
  label: string;
  /** A union's picker stands for the tag. */
  hidesTag?: boolean;
}

/** The properties and entries of an object, or the items of a list. */
export function Members({ row, label, hidesTag }: MembersProps): ReactElement {
  const { editor, words, isEditing, focusRow } = useCard();
  const { node, children, keys, order = [] } = row;
  const isList = node.field.kind === "list";
  const fixedCount = children.length - order.length;
  const tools = useMemberTools(row, isList && order.length > 1);
  const tagKey = hidesTag ? tagKeyOf(node) : undefined;
  const properties = isList
    ? []
    : children.filter(
        (child, at) =>
          at < fixedCount &&
          (keys[at] !== tagKey || child.issue || child.node.constant === undefined),
      );

  function draw(child: Row, at: number): ReactElement | undefined {
    if (!isList && at < fixedCount) return undefined;
    const membership = isEditing && !node.locked && at >= fixedCount ? tools : undefined;
    const itemLabel = words.t("itemLabel", { label, number: at + 1 });
    if (!isList && child.node.label === undefined && membership) {
      return (
        <AddedEntry
          key={child.id}
          row={child}
          label={itemLabel}
          name={String(keys[at])}
          tools={membership}
        />
      );
    }
    const ownLabel = child.node.label ?? (isList ? undefined : String(keys[at]));
    return (
      <RowView
        key={child.id}
        row={child}
        label={ownLabel ?? itemLabel}
        isBare={ownLabel === undefined && at >= fixedCount && !isGroup(child.node.field)}
        tools={membership}
        isFirst={at === fixedCount}
        isLast={at === children.length - 1}
      />
    );
  }

  return (
    <>
      {properties.length > 0 && <RowList rows={properties} />}
      {(isList ? children : order).length > 0 && (
        <div className="ack-rows" data-members={isList ? "list" : "map"}>
          {children.map(draw)}
        </div>
      )}
      {isEditing && canAdd(row) && (
        <AddButton
          name={words.t(isList ? "addItemLabel" : "addEntryLabel", { label: markedText(label) })}
          text={words.t(isList ? "addItem" : "addEntry")}
          onClick={() => focusRow(editor.addItem(row))}
        />
      )}
    </>
  );
}

/** The same tools from one render to the next, so that an edit to one item redraws no other. */
function useMemberTools(row: Row, canMove: boolean): MemberTools {
  const { editor, focusRow } = useCard();
  const latest = useRef(row);
  useEffect(() => {
    latest.current = row;
  });
  return useMemo(
    () => ({
      remove(item) {
        const { children, id } = latest.current;
        const at = children.findIndex((child) => child.id === item.id);
        focusRow((children[at + 1] ?? children[at - 1])?.id ?? id);
        editor.removeItem(latest.current, item);
      },
      move: canMove ? (item, by) => editor.moveItem(latest.current, item, by) : undefined,
    }),
    [editor, focusRow, canMove],
  );
}

interface AddedEntryProps {
  row: Row;
  label: string;
  /** The key typed so far. */
  name: string;
  tools: MemberTools;
}

function AddedEntry({ row, label, name, tools }: AddedEntryProps): ReactElement {
  const card = useCard();
  const { t } = card.words;
  const isKeyIssue = row.issue?.code.startsWith("key") === true;
  const keyRow = { ...row, id: `${row.id}-key`, issue: isKeyIssue ? row.issue : undefined };
  const { inputProps, error } = rowNotes(keyRow, label, card);
  return (
    <div
      className="ack-row"
      role="group"
      aria-label={markedText(label)}
      data-row={row.id}
      data-layout="group"
    >
      <span className="ack-label">{marked(label)}</span>
      <div className="ack-stack">
        <div className="ack-rows">
          <div className="ack-row" data-layout="control">
            <label className="ack-label" htmlFor={inputProps.id}>
              {t("entryKey")}
            </label>
            <div className="ack-stack">
              <input
                {...inputProps}
                aria-describedby={error ? `${inputProps.id}-error` : undefined}
                className="ack-input"
                dir="auto"
                autoComplete="off"
                value={name}
                onChange={(event) => card.editor.setKey(row, event.target.value)}
              />
              {error}
              {isDisguised(name) && <p className="ack-preview">{marked(name)}</p>}
            </div>
          </div>
          <RowView
            row={isKeyIssue ? { ...row, issue: undefined, changed: row.value !== undefined } : row}
            label={t("entryValue")}
          />
        </div>
      </div>
      {rowTools({ row, tools }, markedText(label), card)}
    </div>
  );
}

export function AddButton({
  name,
  text,
  onClick,
}: {
  name: string;
  text: string;
  onClick: () => void;
}): ReactElement {
  return (
    <button
      type="button"
      className="ack-link ack-more"
      data-action="add"
      aria-label={name}
      onClick={onClick}
    >
      <Icon name="plus" />
      {text}
    </button>
  );
}
