import type { HTMLAttributes, ReactElement } from "react";
import type { DiagnosticCode } from "../../core/proposal/diagnostic.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { MessageName } from "../wording/wording.js";
import { useCard } from "./card-context.js";
import { Icon } from "./icon.js";
import { marked } from "./text.js";

const MOST_DETAILS = 20;

const DIAGNOSTIC_NAMES: Record<DiagnosticCode, MessageName> = {
  "proposal-invalid": "proposalInvalid",
  "too-large": "tooLarge",
  "number-inexact": "numberInexact",
  "nothing-to-show": "nothingToShow",
  "form-invalid": "formInvalid",
  "form-mismatch": "formMismatch",
  "field-unsupported": "fieldUnsupported",
  "value-mismatch": "valueMismatch",
  "rule-skipped": "ruleSkipped",
  "key-ignored": "keyIgnored",
};

interface NoticeProps extends HTMLAttributes<HTMLDivElement> {
  tone: "info" | "warning" | "danger";
}

export function Notice({ tone, children, ...rest }: NoticeProps): ReactElement {
  return (
    <div className="ack-notice" part="notice" data-tone={tone} {...rest}>
      <Icon name={tone === "info" ? "info" : "warning"} />
      <div>{children}</div>
    </div>
  );
}

/** Says, in the person's words, why the card offers less than it might. */
export function FallbackNotice({ proposal }: { proposal: ParsedProposal }): ReactElement {
  const { t } = useCard().words;
  const isInvalid = proposal.mode === "invalid";
  // The last diagnostic is the one that made it invalid, and beside it the others do not matter.
  const diagnostics = isInvalid ? proposal.diagnostics.slice(-1) : proposal.diagnostics;
  const details = proposal.diagnostics.slice(-MOST_DETAILS).map(({ code, message }, at) => (
    <li key={at}>
      <code>{code}</code> {marked(message)}
    </li>
  ));
  return (
    <Notice tone={isInvalid ? "danger" : "info"} data-fallback="">
      {[...new Set(diagnostics.map(({ code }) => code))].map((code) => (
        <p key={code} data-diagnostic={code}>
          {t(DIAGNOSTIC_NAMES[code])}
        </p>
      ))}
      <details className="ack-details" open={isInvalid}>
        <summary>{t("details")}</summary>
        <ul lang="en" dir="ltr">
          {details}
        </ul>
      </details>
    </Notice>
  );
}
