const JOINING_SCRIPTS = ["Arab", "Syrc", "Beng", "Deva", "Guru", "Gujr", "Orya", "Taml", "Telu"]
  .concat("Knda", "Mlym", "Sinh", "Mymr", "Khmr", "Mong", "Nkoo")
  .map((script) => `\\p{scx=${script}}`)
  .join("");
const PICTURE = String.raw`\p{Extended_Pictographic}`;

/** Invisible characters in the places where a writing system needs them. */
const NEEDED = [
  String.raw`[\n\t]|\r\n`,
  String.raw`(?<=[${JOINING_SCRIPTS}])(?<=[\p{L}\p{M}])[\u200c\u200d]`,
  String.raw`(?<=${PICTURE}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=${PICTURE})`,
  String.raw`(?<=${PICTURE})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f\u20e3`,
  // Variant forms of kanji, as in family names.
  String.raw`(?<=\p{sc=Han})[\ufe00-\ufe02\u{e0100}-\u{e01ef}]`,
  // The flags of England, Scotland and Wales.
  String.raw`(?<=\u{1f3f4})\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}`,
].join("|");
const INVISIBLE = String.raw`[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]`;

const BEYOND_ASCII = /[^\n -~]/;

let finder: RegExp | undefined;

export interface TextPart {
  text: string;
  /** The part is a code such as `U+202E`, standing for a character that could disguise the text. */
  isMark: boolean;
}

/** Compiling the Unicode classes is slow, and most text does not need them. */
function isAscii(text: string): boolean {
  return !BEYOND_ASCII.test(text);
}

/** Splits text around direction overrides, zero-width and control characters. */
export function markedParts(text: string): TextPart[] {
  if (isAscii(text)) return [{ text, isMark: false }];
  finder ??= new RegExp(`(?=${INVISIBLE})(?:${NEEDED}|([^]))`, "gu");
  const parts: TextPart[] = [];
  let from = 0;
  for (const { 1: char, index } of text.matchAll(finder)) {
    if (!char) continue;
    const code = char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    parts.push(
      { text: text.slice(from, index), isMark: false },
      { text: `U+${code}`, isMark: true },
    );
    from = index + char.length;
  }
  return [...parts, { text: text.slice(from), isMark: false }];
}

export function isDisguised(text: unknown): boolean {
  return typeof text === "string" && !isAscii(text) && markedParts(text).length > 1;
}

/** The marks written inline, for places that take no markup: options and accessible names. */
export function markedText(text: string): string {
  if (isAscii(text)) return text;
  return markedParts(text)
    .map((part) => (part.isMark ? `[${part.text}]` : part.text))
    .join("");
}
