import type { ReactElement } from "react";
import type { Risk } from "../../core/proposal/envelope.js";
import { markedText } from "../../core/form/typing/disguise.js";
import type { Approval } from "../use-approval.js";
import { localDigits } from "../wording/formats.js";
import type { MessageName } from "../wording/wording.js";
import { Icon } from "./icon.js";
import { around, foldable, marked, VALUE_FOLD } from "./text.js";

const RISK_NAMES: Record<Risk, MessageName> = {
  low: "riskLow",
  medium: "riskMedium",
  high: "riskHigh",
  critical: "riskCritical",
};

interface HeaderProps {
  approval: Approval;
  id: string;
  level: number;
}

export function Header({ approval, id, level }: HeaderProps): ReactElement {
  const { proposal, secondsLeft, words } = approval;
  const { title, source, message, risk, riskWord } = proposal;
  const { t, locale } = words;
  const Heading = `h${level}` as "h3";
  const isRated =
    risk !== undefined || (proposal.type === "approval.required" && proposal.mode !== "invalid");
  return (
    <div className="ack-header" part="header">
      <div className="ack-heading">
        <Heading className="ack-title" id={id}>
          <bdi>{title ? marked(title) : t("untitled")}</bdi>
        </Heading>
        {isRated && (
          <span className="ack-risk">
            {(risk === "high" || risk === "critical") && <Icon name="warning" />}
            {riskWord
              ? t("riskOther", { word: markedText(riskWord) })
              : t(risk ? RISK_NAMES[risk] : "riskUnrated")}
          </span>
        )}
      </div>
      {(source ?? secondsLeft) !== undefined && (
        <p className="ack-meta">
          {source && <span>{around(t("requestedBy"), "source", <bdi>{marked(source)}</bdi>)}</span>}
          {secondsLeft !== undefined && (
            <span className="ack-countdown" role="timer">
              <Icon name="clock" />
              {t("expiresIn", { time: localDigits(clockText(secondsLeft), locale) })}
            </span>
          )}
        </p>
      )}
      {message && (
        <p className="ack-message" dir="auto">
          {foldable(message, VALUE_FOLD)}
        </p>
      )}
    </div>
  );
}

function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
