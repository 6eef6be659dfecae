import { ApprovalCard, ApprovalProvider, ApprovalQueue } from "approval-card-kit";
import type { ApprovalOptions } from "approval-card-kit";
import { parseProposal, type Decision } from "approval-card-kit/core";
import { useEffect, useMemo, useRef, useState } from "react";
import { action } from "storybook/actions";
import { replies, usualReply, type Example, type Reply } from "../examples.js";
import { checkOn } from "../examples/replies.js";
import { perform } from "./perform.js";

export interface ScenarioProps extends ApprovalOptions {
  example: Example;
}

/** An example with a server behind it, brought to its state by its steps. */
export function Scenario({ example, ...options }: ScenarioProps) {
  const { steps, outcome, others, host } = example;
  const root = useRef<HTMLDivElement>(null);
  const chosen = useRef<Decision["action"]>(undefined);
  const [isReady, setReady] = useState(!steps);
  const [proposal] = useState(() => withDeadline(example));
  const proposals = useMemo(() => others && [proposal, ...others], [proposal, others]);
  const reply: Reply = replies[example.reply ?? usualReply(parseProposal(proposal).effect)];

  useEffect(() => {
    if (steps && root.current) void perform(root.current, steps).then(() => setReady(true));
  }, [steps]);

  function onDecision(decision: Decision) {
    action("onDecision")(decision);
    chosen.current = decision.action;
    return reply.answer(decision);
  }

  async function onBatch(decisions: Decision[]) {
    action("onBatch")(decisions);
    const answers = decisions.map(async (one) => [one.approvalId, await reply.answer(one)]);
    return Object.fromEntries(await Promise.all(answers));
  }

  return (
    // While it is inert, the steps cannot move the focus or scroll a page of many cards.
    <div ref={root} inert={!isReady} data-scenario={isReady ? "ready" : "busy"}>
      <ApprovalProvider
        onDecision={host ? undefined : onDecision}
        onCheck={() => checkOn(reply, chosen.current)}
        onDiagnostic={action("onDiagnostic")}
        {...options}
      >
        {proposals ? (
          <ApprovalQueue proposals={proposals} onBatch={host === "batch" ? onBatch : undefined} />
        ) : (
          <ApprovalCard proposal={proposal} outcome={outcome} />
        )}
      </ApprovalProvider>
    </div>
  );
}

function withDeadline({ proposal, expiresIn }: Example): unknown {
  if (expiresIn === undefined || typeof proposal === "string") return proposal;
  return { ...proposal, expiresAt: new Date(Date.now() + expiresIn * 1000).toISOString() };
}
