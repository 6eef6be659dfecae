/** A key or a tool's name as words: `dueDate` is "Due date", and `run_SQL` is "Run SQL". */
export function keyAsWords(key: string): string {
  const words = key
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2")
    .split(/[ _.-]+/)
    .filter(Boolean)
    .map((word) => (/^\p{Lu}{2}/u.test(word) ? word : word.toLowerCase()))
    .join(" ");
  return words ? words.charAt(0).toUpperCase() + words.slice(1) : JSON.stringify(key);
}
