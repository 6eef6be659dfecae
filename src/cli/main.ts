#!/usr/bin/env node
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { checkFile, filesAt } from "./check.js";
import { jsonText, oneLine, reportText, summaryText, type PlacedReport } from "./print.js";
import { hasFallback } from "./report.js";

const HELP = `Usage: approval-card-kit check [options] FILE...

Shows what an approval card makes of each proposal: its mode, its diagnostics,
and which rows are editable, display-only or hidden. Values are never printed.

A FILE holds one JSON object, an array of them, or JSON Lines, in UTF-8.
A folder stands for the .json, .jsonl and .ndjson files in it, at any depth.
With "-", or with no FILE, standard input is read.

Options:
  --json         Print one JSON document.
  -q, --quiet    Leave out the payloads that have no diagnostic.
  -v, --version  Print the version.
  -h, --help     Print this help.

Exit status:
  0  No payload has a diagnostic.
  1  A card would fall back, or could not be approved.
  2  The call is wrong, or a file cannot be read.
`;

const OPTIONS = {
  json: { type: "boolean" },
  quiet: { type: "boolean", short: "q" },
  version: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

const print = (text: string): void => void process.stdout.write(text);
const complain = (text: string): void => console.error(`approval-card-kit: ${oneLine(text)}`);

async function main(): Promise<number> {
  const { values: options, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...files] = positionals;
  if (options.help || options.version) {
    const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
    print(options.help ? HELP : `${version}\n`);
    return 0;
  }
  if (command !== "check") {
    const fault = command === undefined ? "No command was given" : `"${command}" is not a command`;
    throw new Error(`${fault}. The only one is "check".`);
  }
  if (files.length === 0 && process.stdin.isTTY) throw new Error("Name a file, or pipe one in.");

  const reports: PlacedReport[] = [];
  const errors: string[] = [];
  const isListed = (report: PlacedReport): boolean => !options.quiet || hasFallback(report);
  const paths = await Promise.all((files.length > 0 ? files : ["-"]).map(filesAt));
  for (const file of new Set(paths.flat())) {
    const found = await checkFile(file).catch(({ message }: Error) => {
      errors.push(message);
      complain(message);
      return [];
    });
    for (const report of found) reports.push(report);
    if (!options.json) print(found.filter(isListed).map(reportText).join(""));
  }

  const status = errors.length > 0 ? 2 : reports.some(hasFallback) ? 1 : 0;
  const payloads = reports.filter(isListed);
  if (options.json)
    print(jsonText({ ok: status === 0, checked: reports.length, errors, payloads }));
  else if (reports.length > 0) print(summaryText(reports));
  return status;
}

// A reader such as `head` may stop early, which changes nothing about the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await main().catch(({ message }: Error) => {
  complain(message.replace(/ To specify a positional argument.*/, ""));
  console.error('Run "approval-card-kit --help" for usage.');
  return 2;
});
