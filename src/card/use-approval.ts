import { useMemo } from "react";
import type { Decision } from "../core/decision/decision.js";
import { withFieldErrors, withMasks } from "../core/decision/server-words.js";
import { isOpen, type Progress } from "../core/decision/machine.js";
import type { Outcome, ReadOutcome, State } from "../core/decision/outcome.js";
import { receiptFor } from "../core/decision/receipt.js";
import type { Edits } from "../core/form/draft/edits.js";
import { proposedRow } from "../core/form/draft/resolve.js";
import type { PlacedIssue } from "../core/form/draft/review.js";
import type { Row } from "../core/form/draft/row.js";
import type { Issue } from "../core/form/rules/issue.js";
import { findCautions, type Cautions } from "../core/proposal/cautions.js";
import { parseProposal, type ParsedProposal } from "../core/proposal/parse-proposal.js";
import { useOptions, useScope } from "./approval-provider.js";
import type { ApprovalOptions } from "./options.js";
import { decide, offers, reviewOf, type Route } from "./state/decide.js";
import { createEditor, type Editor } from "./state/editor.js";
import { isStrayClick, type Press } from "./state/stray-click.js";
import { useDiagnostics } from "./state/use-diagnostics.js";
import { useDraft, useProgress } from "./state/use-record.js";
import { useSecondsLeft } from "./state/use-seconds-left.js";
import { createWording, type Wording } from "./wording/wording.js";

export interface UseApprovalOptions extends ApprovalOptions {
  /** What the server sent. JSON text keeps long numbers exact; a parsed object works too. */
  proposal: unknown;
  /** What became of it, from the server's own records. It never reopens a card. */
  outcome?: Outcome | string | null;
}

/** Pass the click event on, so that the second half of a double click is ignored. */
type Action = (press?: Press) => boolean;

interface Values {
  /** The rows to draw: as edited while the card is open, and as sent or run after that. */
  rows: Row[];
  /** All that blocks approval. Each is also on its row, or among `looseIssues`. */
  errors: PlacedIssue[];
  looseIssues: Issue[];
  /** The server did not say what ran, so the rows are the proposal's. */
  isAsProposed: boolean;
  /** What ran differs from the proposal in a value that is not shown. */
  differsUnseen: boolean;
}

export interface Approval extends Values {
  proposal: ParsedProposal;
  state: State;
  decision?: Decision;
  /** The server's latest word. On a `pending` card, why it is open again. */
  outcome?: ReadOutcome;
  cautions: Cautions;
  /** The card is `pending` and has somewhere to send a decision. */
  isDecidable: boolean;
  /** The arguments changed under the same id, and any edits were discarded. */
  wasReplaced: boolean;
  /** Approve was pressed while something was wrong. */
  wasAttempted: boolean;
  /** Seconds to the deadline, in its last five minutes. */
  secondsLeft?: number;
  editor: Editor;
  words: Wording;
  /** Present where a rejection can carry a reason. */
  reason?: { text: string; set: (text: string) => void };
  /** Present where the risk is `critical`: approval waits until `word` is typed. */
  confirmation?: { word: string; text: string; isMet: boolean; set: (text: string) => void };
  /** Each action is present only while it is on offer, and tells whether a decision was made. */
  approve?: Action;
  reject?: Action;
  dismiss?: Action;
  /** Takes back a decision that is `held`. */
  undoDecision?: () => void;
  check?: () => void;
  checkState?: Progress["check"];
}

/** All of a card's behaviour, and none of its markup. */
export function useApproval({ proposal, outcome, ...own }: UseApprovalOptions): Approval {
  const parsed = useMemo(() => parseProposal(proposal), [proposal]);
  const options = useOptions(own);
  return useParsedApproval(parsed, outcome, options, options.onDecision);
}

export function useParsedApproval(
  proposal: ParsedProposal,
  outcome: unknown,
  { onCheck, onDiagnostic, messages, locale }: ApprovalOptions,
  route: Route | undefined,
): Approval {
  const scope = useScope();
  const { identity, approvalId } = proposal;
  const [progress, recordOutcome] = useProgress(scope, identity, outcome);
  const draft = useDraft(scope, proposal, progress);
  const [secondsLeft, readClock] = useSecondsLeft(
    isOpen(progress.state) ? proposal.expiresAt : undefined,
  );
  const state = secondsLeft === 0 ? "expired" : progress.state;
  const words = useMemo(() => createWording(messages, locale), [messages, locale]);
  const editor = useMemo(
    () => createEditor(scope, proposal, words.locale),
    [scope, proposal, words.locale],
  );
  const isDecidable = state === "pending" && route !== undefined;
  const edits = isDecidable ? draft.edits : undefined;
  const values = useMemo(
    () => valuesFor(proposal, progress, state, edits),
    [proposal, progress, state, edits],
  );
  const cautions = useMemo(() => findCautions(proposal, values.rows), [proposal, values.rows]);
  const said = useMemo(
    () => withMasks(progress.outcome, values.rows),
    [progress.outcome, values.rows],
  );
  useDiagnostics(proposal, onDiagnostic);

  const word = proposal.risk === "critical" ? words.t("confirmWord") : undefined;
  const isMet = (text: string): boolean => word === undefined || foldWord(text) === foldWord(word);

  function actionFor(action: Decision["action"]): Action | undefined {
    if (!isDecidable || !offers(proposal, action)) return undefined;
    return (press) => {
      if (isStrayClick(press)) return false;
      recordOutcome();
      readClock();
      const isConfirmed = action !== "approve" || isMet(scope.drafts.get(identity).confirmation);
      if (isConfirmed && decide(scope, proposal, action, route)) return true;
      if (scope.decisions.get(identity).state === "pending")
        scope.drafts.note(proposal, { attempted: true });
      return false;
    };
  }

  const approve = actionFor("approve");
  const reject = actionFor("reject");
  const canCheck =
    onCheck && approvalId !== undefined && (state === "unknown" || state === "awaiting-checker");
  return {
    proposal,
    state,
    decision: state === "pending" || secondsLeft === 0 ? undefined : progress.decision,
    outcome: secondsLeft === 0 ? undefined : said,
    cautions,
    isDecidable,
    wasReplaced: draft.replaced && state === "pending",
    wasAttempted: draft.attempted,
    secondsLeft: secondsLeft || undefined,
    editor,
    words,
    reason:
      reject && proposal.offers.includes("reason")
        ? { text: draft.reason, set: (reason) => scope.drafts.note(proposal, { reason }) }
        : undefined,
    confirmation:
      approve && word !== undefined
        ? {
            word,
            text: draft.confirmation,
            isMet: isMet(draft.confirmation),
            set: (confirmation) => scope.drafts.note(proposal, { confirmation }),
          }
        : undefined,
    approve,
    reject,
    dismiss: actionFor("dismiss"),
    undoDecision:
      state === "held"
        ? () => void scope.decisions.dispatch(identity, { type: "release" })
        : undefined,
    check: canCheck ? () => scope.decisions.check(identity, () => onCheck(approvalId)) : undefined,
    checkState: progress.check,
    ...values,
  };
}

/** Case, outer spaces and full-width letters do not count. */
function foldWord(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase();
}

const NOT_APPROVED = new Set<State>(["pending", "rejected", "dismissed", "expired", "withdrawn"]);

function valuesFor(
  proposal: ParsedProposal,
  progress: Progress,
  state: State,
  edits?: Edits,
): Values {
  const { decision, outcome } = progress;
  const sent = decision?.action === "approve" ? decision.arguments : undefined;
  const plain = { errors: [], looseIssues: [], isAsProposed: false, differsUnseen: false };
  if (edits) {
    const review = reviewOf(proposal, edits);
    const refused = sent ?? outcome?.arguments ?? proposal.sheet.original;
    const { rows, errors, looseIssues } = outcome?.fieldErrors
      ? withFieldErrors(review, outcome.fieldErrors, refused)
      : review;
    return { ...plain, rows, errors, looseIssues };
  }
  const final =
    isOpen(progress.state) && state !== "held" ? undefined : (outcome?.arguments ?? sent);
  if (final && proposal.mode !== "invalid")
    return { ...plain, ...receiptFor(proposal.sheet, final) };
  const isAsProposed = !decision && !NOT_APPROVED.has(state) && proposal.sheet.nodes.length > 0;
  return { ...plain, rows: proposal.sheet.nodes.map(proposedRow), isAsProposed };
}
