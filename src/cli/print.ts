import { markedText } from "../core/form/typing/disguise.js";
import { MODES } from "../core/proposal/parse-proposal.js";
import type { RowReport } from "./inventory.js";
import { hasFallback, pathText, type Report } from "./report.js";

const WIDEST_COLUMN = 40;

export interface PlacedReport extends Report {
  file: string;
  line: number;
}

/** Text from a payload can neither steer the terminal nor forge a line of the report. */
export function oneLine(text: string): string {
  return markedText(text).replace(/[\r\n\t]+/g, " ");
}

export function reportText(report: PlacedReport): string {
  const { file, line, mode, tool, approvalId, diagnostics, rows } = report;
  const verdict = hasFallback(report) ? "FAIL" : "ok";
  const names = [tool, approvalId && `(${approvalId})`].filter(Boolean).join(" ");
  const lines = [
    `${verdict} ${file}:${line}  ${mode}  ${names}`,
    ...diagnostics.flatMap(({ code, path, message, remedy }) => [
      `  ${code}${path.length > 0 ? ` at ${pathText(path)}` : ""}`,
      `    ${message}`,
      `    Remedy: ${remedy}`,
    ]),
    ...table(rows),
  ];
  return `${lines.map((one) => oneLine(one).trimEnd()).join("\n")}\n\n`;
}

function table(rows: RowReport[]): string[] {
  const paths = rows.map(({ path }) => (path ? oneLine(pathText(path)) : "-"));
  const width = Math.min(
    WIDEST_COLUMN,
    paths.reduce((widest, { length }) => Math.max(widest, length), 0),
  );
  return rows.map(({ access, label, note }, at) => {
    const about = [label && `"${label}"`, note && `(${note})`].filter(Boolean).join(" ");
    return `  ${access.padEnd(12)}  ${paths[at]?.padEnd(width)}  ${about}`;
  });
}

export function summaryText(reports: Report[]): string {
  const failed = reports.filter(hasFallback).length;
  const modes = MODES.flatMap((mode) => {
    const count = reports.filter((report) => report.mode === mode).length;
    return count > 0 ? `${count} ${mode}` : [];
  });
  const total = `${reports.length} ${reports.length === 1 ? "payload" : "payloads"}`;
  return `${total} (${modes.join(", ")}), ${failed} with a fallback\n`;
}

/** JSON in which every control and format character is an escape, so that it is safe to print. */
export function jsonText(value: object): string {
  const escape = (char: string): string =>
    char.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, escape)}\n`;
}
