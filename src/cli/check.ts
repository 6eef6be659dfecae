import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { placeAfter, splitPayloads, type Payload } from "./payloads.js";
import type { PlacedReport } from "./print.js";
import { reportOn } from "./report.js";

const READ_FAULTS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a folder. Name the files in it, as in payloads/*.json.",
  EACCES: "There is no permission to read it.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "It is not UTF-8 text. Save it as UTF-8.",
};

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
    const report = reportOn(payload.text);
    for (const diagnostic of report.diagnostics) {
      if (diagnostic.path.length === 0) diagnostic.message = located(diagnostic.message, payload);
    }
    return { file, line: payload.line, ...report };
  });
}

/** An editor goes by line and column, where the parser counts characters. */
function located(message: string, payload: Payload): string {
  return message.replace(/at position (\d+)/, (_, position: string) => {
    const { line, column } = placeAfter(payload, payload.text.slice(0, Number(position)));
    return `at line ${line}, column ${column}`;
  });
}
