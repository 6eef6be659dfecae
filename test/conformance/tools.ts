import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { cleanup, fireEvent, render } from "@testing-library/react";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { createElement } from "react";
import { serializeDecision, verifyDecision, type Decision } from "../../src/core/index.js";
import { ApprovalCard, ApprovalProvider } from "../../src/index.js";
import { tryEdits } from "./edits.js";

const LEAST_WITHOUT_FALLBACK = 0.99;

interface Tool {
  server: string;
  name: string;
  inputSchema: any;
  arguments: object;
}

function show(proposal: string) {
  cleanup();
  const decisions: Decision[] = [];
  const codes = new Set<string>();
  const card = createElement(ApprovalCard, {
    proposal,
    onDecision: (decision) => void decisions.push(decision),
    onDiagnostic: ({ code }) => codes.add(code),
  });
  const { container } = render(createElement(ApprovalProvider, null, card));
  const root = container.querySelector<HTMLElement>("[data-approval-card]")!;
  const approve = () => {
    const button = root.querySelector('[data-action="approve"]');
    if (button) fireEvent.click(button);
    return decisions[0] && serializeDecision(decisions[0]);
  };
  return { root, codes, approve };
}

/** `undefined` if Ajv cannot read the schema, as with some that Java generators write. */
function compileWithAjv({ $schema, ...schema }: any) {
  const Dialect = /draft-0/.test($schema ?? "") ? Ajv : Ajv2020;
  const ajv = new Dialect({ strict: false, logger: false, unicodeRegExp: false });
  try {
    return addFormats(ajv).compile(schema);
  } catch {
    return undefined;
  }
}

/** The deepest paths at which two values differ. */
function differences(a: any, b: any, path = ""): string[] {
  if (isDeepStrictEqual(a, b)) return [];
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return [path];
  if (Array.isArray(a) && a.length !== b.length) return [path];
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].flatMap((key) => differences(a[key], b[key], `${path}/${key}`));
}

/** What is wrong with the result of one edit, if anything. */
function editFault(
  tool: Tool,
  proposal: string,
  ajvAccepts?: (value: unknown) => boolean,
): string | undefined {
  const { root, approve } = show(proposal);
  const edit = tryEdits(root, approve);
  if (!edit) return "no valid edit was found";
  const { arguments: sent, changes } = JSON.parse(edit.decision);
  const paths = differences(tool.arguments, sent);
  if (paths.length !== 1 || changes.length !== 1) return `one edit changed ${paths.join(", ")}`;
  const written = JSON.stringify(changes[0].to);
  if (edit.typed && !written.includes(JSON.stringify(edit.typed).slice(1, -1))) {
    return `${edit.typed} was typed, and ${written} was sent`;
  }
  if (ajvAccepts?.(sent) === false) return `Ajv refuses the edit at ${paths[0]}`;
  if (!verifyDecision(proposal, edit.decision).ok) return `verifyDecision refuses ${paths[0]}`;
  return undefined;
}

/** Puts each tool through the rendered card, prints the figures and gives the failures. */
export function runTools(file: string): string[] {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  const failures: string[] = [];
  const fallbacks: string[] = [];
  const counts = { crashed: 0, exact: 0, editable: 0, edited: 0, editedWithoutAjv: 0 };

  for (const tool of lines.map((line): Tool => JSON.parse(line))) {
    const name = `${tool.server}/${tool.name}`;
    const proposal = JSON.stringify({
      proposalType: "approval.required",
      approvalId: name,
      tool: tool.name,
      arguments: tool.arguments,
      form: tool.inputSchema,
    });
    const { root, codes, approve } = show(proposal);
    const { mode, state } = root.dataset;
    if (!state) counts.crashed++;
    if (codes.size > 0) fallbacks.push(`${name}: ${[...codes].join(", ")}`);
    const sent = JSON.stringify(JSON.parse(approve() ?? "{}").arguments);
    if (sent === JSON.stringify(tool.arguments)) counts.exact++;
    else failures.push(`${name}: approved untouched, it gave ${sent}`);

    if (mode !== "editable" && mode !== "partial") continue;
    counts.editable++;
    const ajvAccepts = compileWithAjv(tool.inputSchema);
    const fault = editFault(tool, proposal, ajvAccepts);
    if (fault) failures.push(`${name}: ${fault}`);
    else counts[ajvAccepts ? "edited" : "editedWithoutAjv"]++;
  }

  const plain = lines.length - fallbacks.length;
  const share = plain / lines.length;
  if (share < LEAST_WITHOUT_FALLBACK) failures.push("too many tools need a fallback");
  console.log(`Tools through the rendered card: ${lines.length}`);
  console.log(`  crashed: ${counts.crashed}`);
  console.log(`  exact when approved untouched: ${counts.exact}`);
  console.log(`  need no fallback: ${plain} (${(share * 100).toFixed(1)}%)`);
  for (const fallback of fallbacks) console.log(`    ${fallback}`);
  console.log(`  have an editable value: ${counts.editable}`);
  console.log(`  one edit, at one path, accepted by Ajv and verifyDecision: ${counts.edited}`);
  console.log(`  the same, but Ajv cannot read the schema: ${counts.editedWithoutAjv}`);
  return failures;
}
