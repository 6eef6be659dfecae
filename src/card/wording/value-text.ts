import type { Node } from "../../core/form/draft/node.js";
import { choiceIndex, concealsValues, fits } from "../../core/form/fields/fit.js";
import type { Choice } from "../../core/form/schema/schema.js";
import { isMomentKind, readMoment } from "../../core/form/typing/moment.js";
import { plainDigits } from "../../core/json/number.js";
import { isContainer, isNumber, type Json } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { isGroup } from "../../core/form/fields/field.js";
import { formatMoment, formatNumber, lastFour } from "./formats.js";
import type { Wording } from "./wording.js";

export const DOTS = "••••••••";

export interface ValueText {
  text: string;
  /** `note` is the card's own word, such as "Not set"; `data` is as the server or person wrote it. */
  kind: "note" | "data" | "formatted" | "json";
}

type Words = Pick<Wording, "t" | "locale">;

/** One value as a person reads it, with titles, units and masks applied. */
export function valueText(
  words: Words,
  node: Node,
  value: Json | undefined,
  isRevealed = false,
): ValueText {
  const { t, locale } = words;
  const { field } = node;
  const note = (text: string): ValueText => ({ text, kind: "note" });
  if (node.withheld) return note(t("cannotShow"));
  if (value === undefined) return note(t("notSet"));
  if (value === null)
    return field.nullTitle ? { text: field.nullTitle, kind: "data" } : note(t("noValue"));
  if (value === "") return note(t("emptyText"));
  if (Array.isArray(value) && value.length === 0) return note(t("emptyList"));
  // A group is drawn member by member. Its value, written whole, would show its hidden keys.
  if (isGroup(field) && isContainer(value)) return note(t("emptyObject"));
  if (node.masked) {
    const whole = isContainer(value) ? "" : isNumber(value) ? plainDigits(value) : String(value);
    return { text: lastFour(whole), kind: "data" };
  }
  if (node.secret && !isRevealed) return { text: DOTS, kind: "formatted" };
  if (field.kind === "json") return { text: writeJson(value, "  "), kind: "json" };
  if ("choices" in field) {
    const values = field.kind === "choices" && Array.isArray(value) ? value : [value];
    // A choice that the form has since dropped may be an id that stood behind a title.
    if (concealsValues(field) && !fits(field, value)) return note(t("cannotShow"));
    const choices = values.map(
      (one) => field.choices[choiceIndex(field.choices, one)] ?? { value: one },
    );
    return {
      text: choices.map((choice) => choiceText(words, node, choice)).join(", "),
      kind: "data",
    };
  }
  if (isNumber(value)) return { text: formatNumber(value, node.unit, locale), kind: "formatted" };
  const moment =
    isMomentKind(field.kind) && typeof value === "string" && readMoment(field.kind, value);
  if (moment) return { text: formatMoment(moment, locale), kind: "formatted" };
  const text = choiceText(words, node, { value });
  return {
    text: node.unit && typeof value === "string" ? `${text} ${node.unit}` : text,
    kind: "data",
  };
}

/** A titled choice shows its title alone. */
export function choiceText({ t, locale }: Words, { unit }: Node, { value, title }: Choice): string {
  if (title !== undefined) return title;
  if (typeof value === "string") return value || t("emptyText");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  // Direction marks that `Intl` adds would be flagged as if the server had sent them.
  if (isNumber(value))
    return formatNumber(value, unit, locale).replace(/[\u061c\u200e\u200f]/g, "");
  return value === null ? t("noValue") : writeJson(value);
}
