// Only type-checked: values of the SDKs that no recipe uses must fit the adapters without casts.
import type { Interrupt, Message, ResumeEntry } from "@ag-ui/core";
import { useChat } from "ai-6-react";
import { decisionFrom, interruptFor, readInterrupts } from "approval-card-kit/ag-ui";
import { aiSdkApprovals, withdrawApprovals } from "approval-card-kit/ai-sdk";

export function useVersionSix() {
  const chat = useChat();
  withdrawApprovals(chat);
  return aiSdkApprovals(chat, { message: chat.messages[0] });
}

export function agUi(interrupts: Interrupt[], messages: Message[], entry: ResumeEntry) {
  const batch = readInterrupts(interrupts, messages);
  const resume: ResumeEntry[] = batch.resume([decisionFrom(entry, "{}")]);
  const interrupt: Interrupt = interruptFor("{}", "call-1");
  return [batch.outcomes({ resume, messages, run: "finished" }), interrupt];
}
