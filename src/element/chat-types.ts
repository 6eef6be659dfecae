import type { ChatError } from "../chat/thread/chat-error.js";
import type { Guide } from "../chat/thread/notices.js";
import type { ThreadOptions } from "../chat/thread/settings.js";
import type { ChatHistory } from "../chat/thread/wire.js";
import type { Messages } from "../locales/en.js";
import type { SharedProperties } from "./types.js";

export interface ChatEvents {
  "chat-thread": CustomEvent<string>;
  "chat-history": CustomEvent<ChatHistory & { threadId: string }>;
  "chat-error": CustomEvent<ChatError>;
  "chat-navigate": CustomEvent<Guide>;
  "chat-toggle": CustomEvent<boolean>;
}

export interface ChatProperties
  extends SharedProperties, Omit<ThreadOptions, "onThreadChange" | "onHistoryChange" | "onError"> {
  messages?: Partial<Messages>;
  /** `variant`. Default: `inline`. */
  variant?: "inline" | "launcher";
  /** `open`: whether the launcher's panel is open. It follows the person's presses. */
  open?: boolean;
  /** `heading`. Default: "Assistant". */
  heading?: string;
  /** `greeting`: shown in an empty thread. */
  greeting?: string;
  /** `starters`, as a JSON list: messages that an empty thread offers as buttons. */
  starters?: readonly string[];
  /** `image-origins`, with spaces between them: from where images in replies may load. */
  imageOrigins?: readonly string[];
  /** `navigable`: the page handles `chat-navigate`, so a guide gets its button. */
  navigable?: boolean;
}

export interface ApprovalChatElement extends HTMLElement, ChatProperties {}

declare global {
  interface HTMLElementTagNameMap {
    "approval-chat": ApprovalChatElement;
  }
  interface GlobalEventHandlersEventMap extends ChatEvents {}
}
