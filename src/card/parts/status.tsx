import type { ReactElement } from "react";
import type { ReadOutcome, State } from "../../core/decision/outcome.js";
import { readMoment } from "../../core/form/typing/moment.js";
import { webAddress } from "../../core/proposal/envelope.js";
import type { Approval } from "../use-approval.js";
import { formatMoment } from "../wording/formats.js";
import type { MessageName } from "../wording/wording.js";
import { useCard } from "./card-context.js";
import { Icon, type IconName } from "./icon.js";
import { around, foldable, marked, VALUE_FOLD } from "./text.js";

type Look = [title: MessageName, icon: IconName, tone: string, detail?: MessageName];

const LOOKS: Record<Exclude<State, "pending">, Look> = {
  held: ["held", "clock", "neutral", "heldDetail"],
  submitting: ["submitting", "spinner", "neutral"],
  // Not green: approved is not done.
  approved: ["approved", "tick", "neutral"],
  rejected: ["rejected", "cross", "neutral"],
  dismissed: ["dismissed", "cross", "neutral"],
  completed: ["completed", "done", "success"],
  drafted: ["drafted", "draft", "info", "draftedDetail"],
  "awaiting-checker": ["awaitingChecker", "clock", "info", "awaitingCheckerDetail"],
  declined: ["declined", "stop", "danger"],
  refused: ["refused", "stop", "danger"],
  unknown: ["unknown", "question", "warning", "unknownDetail"],
  expired: ["expired", "clock", "neutral", "closedDetail"],
  withdrawn: ["withdrawn", "stop", "neutral", "closedDetail"],
};

const CHOICES = {
  approve: "choseApprove",
  reject: "choseReject",
  dismiss: "choseDismiss",
} as const;

function lookFor({ state, outcome, proposal }: Approval): Look | undefined {
  if (state === "approved" && proposal.type !== "approval.required") {
    return [proposal.url ? "linkOpened" : "answered", "tick", "neutral"];
  }
  if (state !== "pending") return LOOKS[state];
  if (outcome?.status === "refused") return ["refused", "stop", "danger", "refusedRetry"];
  return outcome && ["reopened", "info", "info", "reopenedDetail"];
}

/** What became of the proposal, claiming no more than the server said. */
export function Status({ approval }: { approval: Approval }): ReactElement | null {
  const look = lookFor(approval);
  if (!look) return null;
  const [title, icon, tone, detail] = look;
  const { state, decision, outcome, checkState, isAsProposed, differsUnseen, words } = approval;
  const { t } = words;
  const namesChoice = state === "rejected" || state === "dismissed";
  const showsChoice =
    decision && (state === "held" || (decision.action !== "approve" && !namesChoice));
  return (
    <div className="ack-status" part="status" data-tone={tone}>
      <Icon name={icon} />
      <div>
        <p className="ack-status-title">{t(title)}</p>
        {showsChoice && <p>{t(CHOICES[decision.action])}</p>}
        {outcome?.message && <p dir="auto">{foldable(outcome.message, VALUE_FOLD)}</p>}
        {detail && <p>{t(detail)}</p>}
        {decision?.action === "reject" &&
          decision.reason &&
          decision.reason !== outcome?.message && (
            <p>
              {around(
                t("givenReason"),
                "reason",
                <bdi>{foldable(decision.reason, VALUE_FOLD)}</bdi>,
              )}
            </p>
          )}
        {outcome && <Facts outcome={outcome} />}
        {isAsProposed && <p className="ack-hint">{t("asProposed")}</p>}
        {differsUnseen && <p>{t("differsUnseen")}</p>}
        {checkState === "failed" && <p className="ack-hint">{t("checkFailed")}</p>}
        {checkState === "unchanged" && <p className="ack-hint">{t("checkUnchanged")}</p>}
      </div>
    </div>
  );
}

function Facts({ outcome }: { outcome: ReadOutcome }): ReactElement | null {
  const { t, locale } = useCard().words;
  const { reference, decidedBy, decidedAt } = outcome;
  if (!reference && !decidedBy && !decidedAt) return null;
  const moment = readMoment("date-time", decidedAt ?? "");
  const isLink = webAddress(reference?.url, "https://host.invalid") !== undefined;
  return (
    <p className="ack-facts">
      {reference && (
        <bdi>
          {isLink ? (
            <a href={reference.url} rel="noreferrer">
              {marked(reference.label)}
            </a>
          ) : (
            marked(reference.label)
          )}
        </bdi>
      )}
      {decidedBy && <span>{around(t("decidedBy"), "name", <bdi>{marked(decidedBy)}</bdi>)}</span>}
      {decidedAt && (
        <bdi suppressHydrationWarning>
          {moment
            ? formatMoment({ ...moment, seconds: "", fraction: "" }, locale)
            : marked(decidedAt)}
        </bdi>
      )}
    </p>
  );
}
