"use client";

export type { ChatMessages } from "../locales/chat/en.js";
export { ChatWidget } from "./chat-widget.js";
export type { ChatWidgetProps } from "./options.js";
export { CHAT_LIMITS, ChatError, type ChatErrorCode } from "./thread/chat-error.js";
export type { Guide } from "./thread/notices.js";
export { readOutcomeReport, type OutcomeReport } from "./thread/outcome-report.js";
export { overSse } from "./thread/over-sse.js";
export type { HistoryLoader } from "./thread/settings.js";
export type {
  ChatEvent,
  ChatHistory,
  ChatMessage,
  RunInput,
  Transport,
  TransportOptions,
} from "./thread/wire.js";
