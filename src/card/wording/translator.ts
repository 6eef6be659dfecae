import type { Language, Message } from "../../locales/message.js";

export type Placeholders = Record<string, string | number>;
export type Translate<Name> = (name: Name, placeholders?: Placeholders) => string;

/** A usable locale. Java writes `ko_KR`, and a bad tag must not take the card down. */
export function usableLocale(tag: string | undefined): string | undefined {
  if (!tag || tag === "en") return tag || undefined;
  try {
    return Intl.getCanonicalLocales(tag.replaceAll("_", "-"))[0];
  } catch {
    return undefined;
  }
}

/** Looks a message up, the host's first, and fills it in. A number is written for the locale. */
export function createTranslate<Name extends string>(
  english: Record<Name, Message>,
  given: (Partial<Record<NoInfer<Name>, Message>> & Partial<Language>) | undefined,
  locale: string,
): Translate<Name> {
  return (name, placeholders) => {
    const own: Message | undefined = given?.[name];
    const language = (own === undefined ? undefined : usableLocale(given?.language)) ?? "en";
    const message = own ?? english[name];
    const text =
      typeof message === "string"
        ? message
        : (message[pluralOf(language, Number(placeholders?.count))] ?? message.other);
    if (!placeholders) return text;
    return text.replace(/\{(\w+)\}/g, (whole, key: string) => {
      const value = placeholders[key] ?? whole;
      return typeof value === "number" ? countText(value, locale) : value;
    });
  };
}

// Making an `Intl` object takes milliseconds, which English need not spend on a first render.
function pluralOf(language: string, count: number): Intl.LDMLPluralRule {
  if (language === "en") return count === 1 ? "one" : "other";
  return intlFor(`plural ${language}`, () => new Intl.PluralRules(language)).select(count);
}

function countText(count: number, locale: string): string {
  if (locale === "en" && Number.isSafeInteger(count)) {
    return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
  }
  return intlFor(`count ${locale}`, () => new Intl.NumberFormat(locale)).format(count);
}

const formatters = new Map<string, unknown>();

export function intlFor<Formatter>(key: string, create: () => Formatter): Formatter {
  if (!formatters.has(key)) formatters.set(key, create());
  return formatters.get(key) as Formatter;
}
