import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { locatedReport } from "./locate.js";
import { splitPayloads } from "./payloads.js";
import type { PlacedReport } from "./print.js";

const READ_FAULTS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a folder with no .json, .jsonl or .ndjson file in it.",
  EACCES: "There is no permission to read it.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "It is not UTF-8 text. Save it as UTF-8.",
};

/**
 * The JSON files in a folder and below it, or else the path itself. Maven, Gradle and the shells of
 * Windows do not expand `*.json`.
 */
export async function filesAt(path: string): Promise<string[]> {
  const names = path === "-" ? [] : await readdir(path, { recursive: true }).catch(() => []);
  const files = names.filter((name) => /\.(jsonl?|ndjson)$/i.test(name)).sort();
  return files.length > 0 ? files.map((name) => join(path, name)) : [path];
}

/**
 * Reports on each payload in a file, or on standard input for `-`.
 *
 * @throws If the file cannot be read as text.
 */
export async function checkFile(path: string): Promise<PlacedReport[]> {
  const file = path === "-" ? "stdin" : path;
  let text: string;
  try {
    const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path));
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot read ${file}. ${READ_FAULTS[code] ?? message}`, { cause: error });
  }
  return splitPayloads(text).map((payload) => {
    return { file, line: payload.line, ...locatedReport(payload) };
  });
}
