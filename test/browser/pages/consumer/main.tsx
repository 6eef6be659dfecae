import { ApprovalCard, type Decision } from "approval-card-kit";
import { serializeDecision } from "approval-card-kit/core";
import "approval-card-kit/styles.css";
import { version } from "react";
import { createRoot } from "react-dom/client";

const proposal = `{
  "proposalType": "approval.required", "approvalId": "ap-7", "tool": "changeCardLimit",
  "arguments": { "cardId": 9007199254740993, "limit": 500 },
  "form": { "properties": { "limit": { "type": "integer", "maximum": 1000 } } }
}`;

function send(decision: Decision) {
  return { status: "completed", message: `React ${version}: ${serializeDecision(decision)}` };
}

createRoot(document.getElementById("root")!).render(
  <ApprovalCard proposal={proposal} onDecision={send} />,
);
