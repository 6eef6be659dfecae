import { useState, type ReactElement, type ReactNode } from "react";
import { markedParts, markedText } from "../../core/form/typing/disguise.js";
import { useCard } from "./card-context.js";

/** Past this many marks, an element for each would slow the page. */
const MOST_MARKS = 500;

/** Text from a server, with each character that could disguise it replaced by its code. */
export function marked(text: string): ReactNode {
  const parts = markedParts(text);
  if (parts.length === 1) return text;
  if (parts.length > MOST_MARKS * 2) return markedText(text);
  return parts.map((part, at) =>
    part.isMark ? (
      <bdi key={at} className="ack-mark">
        {part.text}
      </bdi>
    ) : (
      part.text
    ),
  );
}

export interface Fold {
  characters: number;
  lines: number;
}

export const VALUE_FOLD: Fold = { characters: 600, lines: 10 };
export const HINT_FOLD: Fold = { characters: 110, lines: 2 };

/** Marked text. A long one shows its start, and a button shows the rest. */
export function foldable(text: string, { characters, lines }: Fold): ReactNode {
  // Folding away a few words would save less room than the button takes.
  const head =
    text.length > characters * 1.3
      ? text.slice(0, characters).replace(/[\ud800-\udbff]$| \S{0,20}$/, "")
      : text;
  const start = head.includes("\n") ? head.split("\n", lines).join("\n") : head;
  return start.length < text.trimEnd().length ? <Folded start={start} text={text} /> : marked(text);
}

function Folded({ start, text }: { start: string; text: string }): ReactElement {
  const { t } = useCard().words;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {marked(isOpen ? text : `${start.trimEnd()}…`)}{" "}
      <button
        type="button"
        className="ack-link"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {t(isOpen ? "showLess" : "showAll")}
      </button>
    </>
  );
}

/** Puts an element in the place of a message's placeholder. */
export function around(message: string, placeholder: string, element: ReactNode): ReactElement {
  const [before, after] = message.split(`{${placeholder}}`);
  return (
    <>
      {before}
      {element}
      {after}
    </>
  );
}
