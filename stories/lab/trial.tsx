import { ApprovalCard, ApprovalProvider } from "approval-card-kit";
import { verifyDecision, writeJson, type Decision } from "approval-card-kit/core";
import { useState } from "react";
import { checkOn, type Reply } from "../examples/replies.js";

interface TrialProps {
  text: string;
  reply: Reply;
}

/** One try at deciding a payload. Give it a new `key` for another. */
export function Trial({ text, reply }: TrialProps) {
  const [sent, setSent] = useState<{ decision: Decision; reply: Reply; verdict: string }>();

  function onDecision(decision: Decision) {
    setSent({ decision, reply, verdict: verdictOn(text, decision) });
    return reply.answer(decision);
  }

  return (
    <>
      <div className="stage-column">
        <ApprovalProvider>
          <ApprovalCard
            proposal={text}
            onDecision={onDecision}
            onCheck={() => sent && checkOn(sent.reply, sent.decision.action)}
            // The lab lists them itself.
            onDiagnostic={() => {}}
          />
        </ApprovalProvider>
      </div>
      <section aria-label="What the host gets">
        <h2>What the host gets</h2>
        {sent && <pre>{writeJson(sent.decision, "  ")}</pre>}
        <p className="lab-hint">{sent ? sent.verdict : "Nothing yet. Decide the card."}</p>
      </section>
    </>
  );
}

function verdictOn(proposal: string, decision: Decision): string {
  if (decision.action !== "approve") return "Nothing is to be run.";
  const verdict = verifyDecision(proposal, decision);
  if (verdict.ok) return "On the server, verifyDecision accepts it.";
  const codes = new Set(verdict.errors.map(({ code }) => code));
  return `On the server, verifyDecision refuses it: ${[...codes].join(", ")}.`;
}
