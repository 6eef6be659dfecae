import { useState, type ReactElement } from "react";
import type { Row } from "../../core/form/draft/row.js";
import { RevealButton } from "../controls/secret-control.js";
import { useCard } from "../parts/card-context.js";
import { foldable, VALUE_FOLD } from "../parts/text.js";
import { valueText } from "../wording/value-text.js";

/** The row that holds a union's value: its variant's. */
export function innerRow(row: Row): Row {
  return row.node.field.kind === "union" && row.children[0] ? innerRow(row.children[0]) : row;
}

export function Value({ row, isRevealed }: { row: Row; isRevealed?: boolean }): ReactElement {
  const { node, value } = innerRow(row);
  const { text, kind } = valueText(
    useCard().words,
    node,
    value === undefined ? node.constant : value,
    isRevealed,
  );
  return (
    // Browsers and servers differ in the spaces that `Intl` writes.
    <bdi className="ack-value" data-kind={kind} suppressHydrationWarning>
      {kind === "data" || kind === "json" ? foldable(text, VALUE_FOLD) : text}
    </bdi>
  );
}

export function SecretValue({ row, label }: { row: Row; label: string }): ReactElement {
  const [isRevealed, setRevealed] = useState(false);
  return (
    <>
      <Value row={row} isRevealed={isRevealed} />{" "}
      <RevealButton label={label} isRevealed={isRevealed} onChange={setRevealed} />
    </>
  );
}

/** "500 → 800". Masks hold on both sides. */
export function Transition({ from, to }: { from: Row; to: Row }): ReactElement {
  return (
    <>
      <span className="ack-from">
        <Value row={from} />
      </span>{" "}
      <span className="ack-arrow">→</span> <Value row={to} />
    </>
  );
}
