import { useChat } from "@ai-sdk/react";
import { AssistantRuntimeProvider, ThreadPrimitive } from "@assistant-ui/react";
import { useAISDKRuntime } from "@assistant-ui/react-ai-sdk";
import { ApprovalQueue } from "approval-card-kit";
import { aiSdkApprovals, withdrawApprovals } from "approval-card-kit/ai-sdk";
import type { ReactNode } from "react";
import { tools } from "./tools";

export function Assistant({ messages, composer }: { messages: ReactNode; composer: ReactNode }) {
  const chat = useChat();
  const approvals = aiSdkApprovals(chat, { tools, edits: true });
  const sendMessage: typeof chat.sendMessage = (message, options) => {
    if (message) withdrawApprovals(chat);
    return chat.sendMessage(message, options);
  };
  const runtime = useAISDKRuntime(
    { ...chat, sendMessage },
    { cancelPendingToolCallsOnSend: false },
  );
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <ThreadPrimitive.Viewport>
        {messages}
        {approvals.proposals.length > 0 && <ApprovalQueue {...approvals} />}
      </ThreadPrimitive.Viewport>
      {composer}
    </AssistantRuntimeProvider>
  );
}
