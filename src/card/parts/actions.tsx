import { useState, type MouseEvent, type ReactElement } from "react";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Approval } from "../use-approval.js";
import type { MessageName } from "../wording/wording.js";
import { Button } from "./button.js";
import { useCard } from "./card-context.js";
import { around } from "./text.js";

function approveName({ type, effect }: ParsedProposal): MessageName {
  if (type !== "approval.required") return type === "link.required" ? "openLink" : "answer";
  if (effect === "execute") return "approve";
  return effect === "draft" ? "approveDraft" : "approveForChecker";
}

interface ActionsProps {
  approval: Approval;
  /** Approve was pressed, and something stands in its way. */
  onBlocked: () => void;
}

/** The controls that decide an open card. */
export function Actions({ approval, onBlocked }: ActionsProps): ReactElement | null {
  const { components, words } = useCard();
  const { t } = words;
  const { proposal, approve, reject, dismiss, reason, confirmation, errors, wasAttempted } =
    approval;
  const [wantsReason, setWantsReason] = useState(false);
  if (!approve && !reject && !dismiss) return null;
  const showsReason = wantsReason || Boolean(reason?.text);
  const faults = new Set(errors.map(({ path }) => JSON.stringify(path))).size;
  const problems = faults > 0 && confirmation?.isMet === false ? faults + 1 : faults;
  const pressApprove = (event: MouseEvent): void => {
    if (approve?.(event) === false && event.detail < 2) onBlocked();
  };
  return (
    <div className="ack-decide" part="actions">
      {approval.looseIssues.map((issue, at) => (
        <p key={at} className="ack-error" data-invalid="" tabIndex={-1}>
          {words.explain(issue)}
        </p>
      ))}
      {confirmation && (
        <Confirmation {...confirmation} isMissing={wasAttempted && !confirmation.isMet} />
      )}
      {reason && showsReason && (
        <Reason {...reason} takesFocus={wantsReason} onUse={() => setWantsReason(true)} />
      )}
      {wasAttempted && problems > 0 && (
        <p className="ack-error" role="alert">
          {t("fixErrors", { count: problems })}
        </p>
      )}
      <div className="ack-buttons">
        {approve && (
          <Button
            components={components}
            variant="primary"
            data-action="approve"
            onClick={pressApprove}
          >
            {t(approveName(proposal))}
          </Button>
        )}
        {reject && (
          <Button components={components} variant="secondary" data-action="reject" onClick={reject}>
            {t(proposal.type === "approval.required" ? "reject" : "decline")}
          </Button>
        )}
        {dismiss && (
          <Button
            components={components}
            variant="secondary"
            data-action="dismiss"
            onClick={dismiss}
          >
            {t("dismiss")}
          </Button>
        )}
        {reason && !showsReason && (
          <button
            type="button"
            className="ack-link"
            data-action="add-reason"
            onClick={() => setWantsReason(true)}
          >
            {t("addReason")}
          </button>
        )}
      </div>
    </div>
  );
}

type ReasonProps = NonNullable<Approval["reason"]> & { takesFocus: boolean; onUse: () => void };

function Reason({ text, set, takesFocus, onUse }: ReasonProps): ReactElement {
  const { idPrefix, words } = useCard();
  return (
    <div className="ack-stack">
      <label className="ack-label" htmlFor={`${idPrefix}reason`}>
        {words.t("reason")}
      </label>
      <textarea
        id={`${idPrefix}reason`}
        className="ack-input"
        rows={2}
        dir="auto"
        autoFocus={takesFocus}
        value={text}
        onFocus={onUse}
        onChange={(event) => set(event.target.value)}
      />
    </div>
  );
}

type ConfirmationProps = NonNullable<Approval["confirmation"]> & { isMissing: boolean };

function Confirmation({ word, text, set, isMissing }: ConfirmationProps): ReactElement {
  const { idPrefix, words } = useCard();
  const id = `${idPrefix}confirm`;
  return (
    <div className="ack-stack">
      <label className="ack-label" htmlFor={id}>
        {around(words.t("confirmPrompt"), "word", <strong className="ack-word">{word}</strong>)}
      </label>
      <input
        id={id}
        className="ack-input"
        data-confirmation=""
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-required
        aria-invalid={isMissing || undefined}
        aria-describedby={isMissing ? `${id}-error` : undefined}
        value={text}
        onChange={(event) => set(event.target.value)}
      />
      {isMissing && (
        <p id={`${id}-error`} className="ack-error">
          {words.t("confirmMissing", { word })}
        </p>
      )}
    </div>
  );
}

/** What can still be done with a card that is no longer open. */
export function FollowUp({ approval }: { approval: Approval }): ReactElement | null {
  const { components, words } = useCard();
  const { check, checkState, undoDecision } = approval;
  if (!check && !undoDecision) return null;
  const isChecking = checkState === "running";
  // Undo appears where Approve was, so the rest of a double click must not land on it.
  const press = (event: MouseEvent): void =>
    event.detail < 2 ? (check ?? undoDecision)?.() : undefined;
  return (
    <div className="ack-buttons" part="actions">
      <Button
        components={components}
        variant="secondary"
        data-action={check ? "check" : "undo-decision"}
        aria-disabled={isChecking || undefined}
        onClick={press}
      >
        {words.t(check ? (isChecking ? "checking" : "check") : "undo")}
      </Button>
    </div>
  );
}
