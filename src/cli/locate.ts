import { parse } from "lossless-json";
import { placeAfter, type Payload } from "./payloads.js";
import { reportOn, type Report } from "./report.js";

/** A payload's report, with a syntax error placed as an editor would: by line and column. */
export function locatedReport(payload: Payload): Report {
  const report = reportOn(payload.text);
  for (const diagnostic of report.diagnostics) {
    if (diagnostic.path.length === 0) diagnostic.message = located(diagnostic.message, payload);
  }
  return report;
}

function located(message: string, payload: Payload): string {
  return message
    .replace(/(?<=not valid JSON)(?=\.)/, () => positionOfFault(payload.text))
    .replace(/at position (\d+)/, (_, position: string) => {
      const { line, column } = placeAfter(payload, payload.text.slice(0, Number(position)));
      return `at line ${line}, column ${column}`;
    });
}

/** `JSON.parse` gives no position for a stray word, such as `NaN` or `None`. */
function positionOfFault(text: string): string {
  try {
    parse(text, null, { onDuplicateKey: () => undefined });
    return "";
  } catch (error) {
    return / at position \d+$/.exec(String(error))?.[0] ?? "";
  }
}
