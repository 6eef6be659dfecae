import type { ReactElement } from "react";
import { removal } from "../../core/form/draft/abilities.js";
import type { Row } from "../../core/form/draft/row.js";
import type { CardTools } from "../parts/card-context.js";
import type { MessageName } from "../wording/wording.js";

/** What a list or a map lets the person do to one of its members. */
export interface MemberTools {
  remove: (item: Row) => void;
  /** Absent in a map, and in a list of one. */
  move?: (item: Row, by: number) => void;
}

export interface Membership {
  tools?: MemberTools;
  isFirst?: boolean;
  isLast?: boolean;
}

export function rowTools(
  { row, tools, isFirst, isLast }: { row: Row } & Membership,
  label: string,
  { editor, words, focusRow }: CardTools,
): ReactElement | null {
  const { t } = words;
  const isAdded = tools !== undefined && row.node.original === undefined;
  const canUndo = row.changed && !isAdded;
  const canRemove = tools !== undefined || removal(row) !== undefined;
  if (!canUndo && !canRemove) return null;

  const tool = (action: string, name: string, run: () => void, isOff?: boolean): ReactElement => (
    // `disabled` would drop the focus of someone who has just moved an item to the end.
    <button
      type="button"
      className="ack-tool"
      data-action={action}
      aria-label={name}
      title={name}
      aria-disabled={isOff || undefined}
      onClick={run}
    />
  );
  const mover = (action: string, name: MessageName, by: number, isOff?: boolean): ReactElement => {
    const move = (): void => {
      // The page follows the item.
      if (!isOff) focusRow(row.id, action);
      tools?.move?.(row, by);
    };
    return tool(action, t(name, { label }), move, isOff);
  };
  const change = (run: (row: Row) => void) => (): void => {
    focusRow(row.id);
    run(row);
  };
  return (
    <div className="ack-tools">
      {canUndo && (
        <button
          type="button"
          className="ack-link"
          data-action="undo"
          aria-label={t("undoLabel", { label })}
          onClick={change(editor.undo)}
        >
          {t("undo")}
        </button>
      )}
      {tools?.move && mover("move-up", "moveUpLabel", -1, isFirst)}
      {tools?.move && mover("move-down", "moveDownLabel", 1, isLast)}
      {canRemove &&
        tool(
          "remove",
          t("removeLabel", { label }),
          tools ? () => tools.remove(row) : change(editor.remove),
        )}
    </div>
  );
}
