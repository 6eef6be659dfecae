import type { AdapterOptions } from "../shared/approvals.js";

export interface AiSdkMessage {
  id: string;
  parts: readonly unknown[];
}

/** The parts of what `useChat` returns that the adapter uses. */
export interface AiSdkChat<Message extends AiSdkMessage> {
  messages: readonly Message[];
  status: string;
  setMessages: (update: (messages: Message[]) => Message[]) => void;
  sendMessage: () => Promise<void>;
}

export interface AiSdkOptions extends AdapterOptions {
  /** Only this message's cards, to draw them in place. Default: those of the whole chat. */
  message?: AiSdkMessage;
  /**
   * Lets a person edit unsigned approvals, by rewriting the call in the history. Set it only if the
   * server runs the messages that the browser sends: one that keeps its own copy would run the
   * original. Default: false.
   */
  edits?: boolean;
}
