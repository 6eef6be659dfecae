import { useEffect, useState, type ReactElement } from "react";
import { inputText } from "../../core/form/draft/read-edit.js";
import type { Node } from "../../core/form/draft/node.js";
import { useCard } from "../parts/card-context.js";
import { Value } from "../rows/value.js";
import type { BuiltInProps } from "./control.js";

const LONGEST_UNASKED = 100_000;

export function isVeryLong(node: Node): boolean {
  const { field, original } = node;
  if (field.kind === "json") return inputText(node, original, "en").length > LONGEST_UNASKED;
  return field.kind === "text" && typeof original === "string" && original.length > LONGEST_UNASKED;
}

/** A browser takes seconds to lay out a megabyte in a text box, so the box waits to be opened. */
export function LongText({
  row,
  label,
  inputProps,
  draw,
}: BuiltInProps & { draw: () => ReactElement }): ReactElement {
  const { t } = useCard().words;
  const [opener, setOpener] = useState<Element>();
  useEffect(() => opener?.querySelector("textarea")?.focus(), [opener]);
  if (opener) return draw();
  return (
    <>
      <p>
        <Value row={row} isRevealed />
      </p>
      <button
        {...inputProps}
        aria-required={undefined}
        aria-label={`${label}: ${t("editLong")}`}
        type="button"
        className="ack-link ack-more"
        onClick={({ currentTarget }) => setOpener(currentTarget.parentElement ?? undefined)}
      >
        {t("editLong")}
      </button>
    </>
  );
}
