const NAMES = "amp lt gt quot apos nbsp copy reg trade mdash ndash hellip larr rarr times middot";
const CHARACTERS = "&<>\"'\u00a0©®™—–…←→×·";
const ENTITIES = new Map(NAMES.split(" ").map((name, at) => [name, CHARACTERS.charAt(at)]));

/** The lexer leaves named entities to an HTML parser, and there is none here. A rare one stays as written. */
export function decoded(text: string): string {
  return text.replace(/&([a-z]{2,6});/g, (whole, name: string) => ENTITIES.get(name) ?? whole);
}
