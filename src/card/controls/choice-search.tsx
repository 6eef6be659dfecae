import { useMemo, useState, type ReactElement } from "react";
import type { Node } from "../../core/form/draft/node.js";
import type { Choice } from "../../core/form/schema/schema.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { useCard } from "../parts/card-context.js";
import { choiceText } from "../wording/value-text.js";
import type { Wording } from "../wording/wording.js";

const SEARCHABLE_FROM = 16;
const MOST_SHOWN = 300;

interface ChoiceList {
  node: Node;
  label: string;
  choices: Choice[];
  /** Positions that are drawn whatever is searched for. */
  chosen: number[];
  /** Draws the choices at these positions. */
  draw: (shown: number[]) => ReactElement;
}

export function optionText(words: Wording, node: Node, choice: Choice): string {
  return markedText(choiceText(words, node, choice));
}

export function isSearchable(choices: Choice[]): boolean {
  return choices.length >= SEARCHABLE_FROM;
}

/** The choices, under a search box if there are many. */
export function choiceList(list: ChoiceList): ReactElement {
  return isSearchable(list.choices) ? (
    <ChoiceSearch {...list} />
  ) : (
    list.draw([...list.choices.keys()])
  );
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Narrows the choices by what is shown of them, never by a value behind a title. */
function ChoiceSearch({ node, label, choices, chosen, draw }: ChoiceList): ReactElement {
  const { words } = useCard();
  // What was chosen when the search began stays, so that unticking a box does not take it away.
  const [{ query, kept }, setSearch] = useState({ query: "", kept: chosen });
  const isSearching = query.trim() !== "";
  const texts = useMemo(
    () => (isSearching ? choices.map((choice) => fold(choiceText(words, node, choice))) : []),
    [isSearching, choices, words, node],
  );
  const terms = fold(query).split(/\s+/);
  const matches = [...choices.keys()].filter(
    (at) => !isSearching || terms.every((term) => texts[at]?.includes(term)),
  );
  const shown = new Set(
    [...kept, ...chosen, ...matches.slice(0, MOST_SHOWN)].filter((at) => at in choices),
  );
  const count = matches.length - MOST_SHOWN;
  return (
    <>
      <input
        type="search"
        className="ack-input"
        aria-label={words.t("searchLabel", { label })}
        placeholder={words.t("search")}
        autoComplete="off"
        value={query}
        onChange={(event) => setSearch({ query: event.target.value, kept: chosen })}
      />
      {draw([...shown].sort((a, b) => a - b))}
      <p className="ack-hint" aria-live="polite">
        {count > 0 && words.t("moreMatches", { count })}
        {matches.length === 0 && words.t("noMatches")}
      </p>
    </>
  );
}
