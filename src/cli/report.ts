import { readJson } from "../core/json/read.js";
import type { Path } from "../core/json/value.js";
import type { Diagnostic } from "../core/proposal/diagnostic.js";
import { parseProposal, type Mode } from "../core/proposal/parse-proposal.js";
import { hiddenPaths } from "../core/proposal/sheet.js";
import type { Proposal } from "../core/proposal/wire.js";
import { inventory, type RowReport } from "./inventory.js";
import { REMEDIES } from "./remedies.js";

/** What a card makes of one payload. */
export interface Report {
  approvalId?: string;
  tool?: string;
  mode: Mode;
  diagnostics: (Diagnostic & { remedy: string })[];
  rows: RowReport[];
}

export function reportOn(payload: unknown): Report {
  const { approvalId, tool, mode, diagnostics, sheet } = parseProposal(payload);
  const hidden = mode === "invalid" ? [] : hiddenPaths(readJson(payload) as unknown as Proposal);
  return {
    approvalId,
    tool: tool || undefined,
    mode,
    diagnostics: diagnostics.map((one) => ({ ...one, remedy: REMEDIES[one.code] })),
    rows: inventory(sheet, hidden),
  };
}

export function hasFallback({ diagnostics }: Report): boolean {
  return diagnostics.length > 0;
}

/** `form.properties.amount`, `tiers[*].fee`, `tags["a.b"]`. */
export function pathText(path: Path): string {
  const steps = path.map((key) => {
    if (typeof key === "number" || key === "*") return `[${key}]`;
    return /^[\p{L}_$][\p{L}\p{M}\p{N}_$-]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return steps.join("").replace(/^\./, "");
}
