import type { Path } from "../json/value.js";

export const DIAGNOSTIC_CODES = [
  "proposal-invalid",
  "too-large",
  "number-inexact",
  "form-invalid",
  "form-mismatch",
  "field-unsupported",
  "value-mismatch",
  "rule-skipped",
  "key-ignored",
  "nothing-to-show",
] as const;
export type DiagnosticCode = (typeof DIAGNOSTIC_CODES)[number];

export interface Diagnostic {
  code: DiagnosticCode;
  /** Keys into the proposal. */
  path: Path;
  /** In English, for developers. It never quotes the arguments, so it is safe to show and log. */
  message: string;
}

/** A fault that leaves nothing to approve. */
export class InvalidProposal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: DiagnosticCode, path: Path, message: string) {
    super(message);
    this.diagnostic = { code, path, message };
  }
}
