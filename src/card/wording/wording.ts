import type { Row } from "../../core/form/draft/row.js";
import type { Issue } from "../../core/form/rules/issue.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { cardEnglish, type CardMessages } from "../../locales/card/en.js";
import { issueText } from "./issue-text.js";
import { createTranslate, usableLocale, type Translate } from "./translator.js";
import { valueText } from "./value-text.js";

export type MessageName = keyof typeof cardEnglish;

/** The card's words and formats. */
export interface Wording {
  /** The locale for numbers and dates. */
  locale: string;
  language: string;
  direction?: "ltr" | "rtl";
  t: Translate<MessageName>;
  /** A row's value as safe text: titled, masked, and with invisible characters marked. */
  show: (row: Row, isRevealed?: boolean) => string;
  explain: (issue: Issue, row?: Row) => string;
}

export function createWording(
  messages: Partial<CardMessages> | undefined,
  tag: string | undefined,
): Wording {
  const language = usableLocale(messages?.language) ?? "en";
  const locale = usableLocale(tag) ?? language;
  const words = { t: createTranslate(cardEnglish, messages, locale), locale };
  return {
    ...words,
    language,
    direction: messages?.direction,
    show({ node, value }, isRevealed) {
      const { text, kind } = valueText(words, node, value ?? node.constant ?? value, isRevealed);
      return kind === "formatted" ? text : markedText(text);
    },
    explain: (issue, row) => issueText(words, issue, row?.node),
  };
}
