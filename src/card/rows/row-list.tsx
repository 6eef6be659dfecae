import { useState, type MouseEvent, type ReactElement } from "react";
import type { Row } from "../../core/form/draft/row.js";
import { isFolded } from "../../core/proposal/parse-proposal.js";
import { useCard } from "../parts/card-context.js";
import { Icon } from "../parts/icon.js";
import { CONTROL, focusFirst } from "../parts/use-kept-focus.js";
import { RowView } from "./row-view.js";

const PAGE_SIZE = 16;

/** The properties of a form or an object. Optional ones with no value wait under a button. */
export function RowList({ rows }: { rows: Row[] }): ReactElement {
  const { isEditing, words } = useCard();
  const [showsOptional, setShowsOptional] = useState(false);
  const isOptional = ({ node }: Row): boolean =>
    isEditing ? isFolded(node) : node.original === undefined && !node.hasEntry;
  // A value that will be sent is never folded, and neither is an error.
  const isInUse = (row: Row): boolean =>
    row.changed ||
    (isEditing ? row.edit !== undefined || hasIssue(row) : row.node.constant !== undefined);
  const optional = rows.filter(isOptional);
  const count = isEditing ? optional.filter((row) => !isInUse(row)).length : 0;
  const unfolded = optional.filter((row) => (isEditing && showsOptional) || isInUse(row));
  const toggle = ({ currentTarget }: MouseEvent): void => {
    // With nothing left to fold, the button goes away, and the row after it takes the focus.
    if (count === 0) focusFirst(currentTarget.nextElementSibling, [CONTROL, "button"]);
    setShowsOptional(!showsOptional);
  };
  const draw = (row: Row): ReactElement => (
    <RowView key={row.id} row={row} label={row.node.label ?? ""} />
  );
  return (
    <div className="ack-rows">
      {inPages(rows.filter((row) => !isOptional(row)).map(draw))}
      {isEditing && (count > 0 || showsOptional) && (
        <button
          type="button"
          className="ack-link ack-more"
          data-action="show-optional"
          aria-expanded={showsOptional}
          onClick={toggle}
        >
          <Icon name={showsOptional ? "up" : "down"} />
          {showsOptional ? words.t("hideOptional") : words.t("showOptional", { count })}
        </button>
      )}
      {unfolded.length > 0 && unfolded.map(draw)}
    </div>
  );
}

/** Past the first few, rows come in pages, which the browser can skip while they are off screen. */
function inPages(rows: ReactElement[]): ReactElement[] {
  const drawn = rows.slice(0, PAGE_SIZE);
  for (let at = PAGE_SIZE; at < rows.length; at += PAGE_SIZE) {
    drawn.push(
      <div key={at} className="ack-rows" data-page="">
        {rows.slice(at, at + PAGE_SIZE)}
      </div>,
    );
  }
  return drawn;
}

function hasIssue(row: Row): boolean {
  return row.issue !== undefined || row.children.some(hasIssue);
}
