import { defineChat } from "./chat-element.js";

export { ChatError } from "../chat/thread/chat-error.js";
export type { Guide } from "../chat/thread/notices.js";
export type { ChatEvent, ChatHistory, Transport } from "../chat/thread/wire.js";
export * from "./card.js";
export type { ApprovalChatElement } from "./chat-types.js";

defineChat();
