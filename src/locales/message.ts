/** Forms by plural category, chosen with `Intl.PluralRules` from `{count}`. */
export type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** Text with `{name}` placeholders. */
export type Message = string | Plural;

export interface Language {
  /** The BCP 47 tag of the wording. It is also the default for formats. */
  language: string;
  direction?: "ltr" | "rtl";
}

export type Translation<English> = Language & Record<keyof English, Message>;
