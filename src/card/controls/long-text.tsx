import { useEffect, useState, type ReactElement } from "react";
import { inputText } from "../../core/form/draft/read-edit.js";
import type { Node } from "../../core/form/draft/node.js";
import { useCard } from "../parts/card-context.js";
import { Value } from "../rows/value.js";
import type { BuiltInProps } from "./control.js";

const LONGEST_UNASKED = 100_000;

const jsonLengths = new WeakMap<Node, number>();

export function isVeryLong(node: Node): boolean {
  const { field, original } = node;
  if (field.kind === "text")
    return typeof original === "string" && original.length > LONGEST_UNASKED;
  if (field.kind !== "json") return false;
  if (!jsonLengths.has(node)) jsonLengths.set(node, inputText(node, original, "en").length);
  return (jsonLengths.get(node) as number) > LONGEST_UNASKED;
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
