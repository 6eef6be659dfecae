import { useMemo, useState, type ReactNode } from "react";
import type { Node } from "../../core/form/draft/node.js";
import type { Choice } from "../../core/form/schema/schema.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { useCard } from "../parts/card-context.js";
import { choiceText } from "../wording/value-text.js";

const SEARCHABLE_FROM = 16;
const MOST_SHOWN = 300;

interface ChoiceSearch {
  /** Positions of the choices to draw. The chosen ones are always among them. */
  shown: number[];
  textAt: (index: number) => string;
  box: ReactNode;
  note: ReactNode;
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Narrows a long list of choices by what is shown of them, never by a value behind a title. */
export function useChoiceSearch(
  node: Node,
  choices: Choice[],
  chosen: number[],
  label: string,
): ChoiceSearch {
  const { words } = useCard();
  const [query, setQuery] = useState("");
  const textAt = (index: number): string =>
    markedText(choiceText(words, node, choices[index] as Choice));
  const isSearching = query.trim() !== "";
  const texts = useMemo(
    () => (isSearching ? choices.map((choice) => fold(choiceText(words, node, choice))) : []),
    [isSearching, choices, words, node],
  );
  if (choices.length < SEARCHABLE_FROM)
    return { shown: [...choices.keys()], textAt, box: null, note: null };

  const terms = fold(query).split(/\s+/);
  const matches = [...choices.keys()].filter(
    (at) => !isSearching || terms.every((term) => texts[at]?.includes(term)),
  );
  const shown = new Set([...chosen.filter((at) => at >= 0), ...matches.slice(0, MOST_SHOWN)]);
  const count = matches.length - MOST_SHOWN;
  return {
    shown: [...shown].sort((a, b) => a - b),
    textAt,
    box: (
      <input
        type="search"
        className="ack-input"
        aria-label={words.t("searchLabel", { label })}
        placeholder={words.t("search")}
        autoComplete="off"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
    ),
    note: (
      <p className="ack-hint" aria-live="polite">
        {count > 0
          ? words.t("moreMatches", { count })
          : matches.length === 0
            ? words.t("noMatches")
            : null}
      </p>
    ),
  };
}
