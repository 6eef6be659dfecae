import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { ApprovalCard, type Decision } from "approval-card-kit";
import { serializeDecision } from "approval-card-kit/core";
import { findOutcome, findProposal } from "approval-card-kit/mcp";

export function ToolResult({ client, result }: { client: Client; result: CallToolResult }) {
  const proposal = findProposal(result);
  const decide = (decision: Decision) =>
    client
      .callTool({ name: "decide", arguments: { decision: serializeDecision(decision) } })
      .then((reply) => findOutcome(reply, proposal));
  return proposal ? <ApprovalCard proposal={proposal} onDecision={decide} /> : null;
}
