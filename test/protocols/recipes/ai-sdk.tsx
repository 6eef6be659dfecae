"use client";

import { useChat } from "@ai-sdk/react";
import { ApprovalQueue } from "approval-card-kit";
import { aiSdkApprovals, withdrawApprovals } from "approval-card-kit/ai-sdk";
import { tools } from "./tools";

export function Chat() {
  const chat = useChat();
  const approvals = aiSdkApprovals(chat, { tools, edits: true });
  function ask(text: string) {
    withdrawApprovals(chat);
    return chat.sendMessage({ text });
  }
  return (
    <>
      <button onClick={() => ask("Email Ana")}>Email Ana</button>
      {approvals.proposals.length > 0 && <ApprovalQueue {...approvals} />}
    </>
  );
}
