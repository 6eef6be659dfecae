import { createContext, useContext } from "react";
import type { ApprovalOptions } from "../../card/options.js";
import type { Translate } from "../../card/wording/translator.js";
import type { chatEnglish } from "../../locales/chat/en.js";
import type { Conversation } from "../thread/conversation.js";
import type { Guide } from "../thread/notices.js";

export type ChatMessageName = keyof typeof chatEnglish;

/** What every message needs. It changes rarely, because a change draws them all again. */
export interface ChatTools {
  t: Translate<ChatMessageName>;
  locale: string;
  headingLevel: number;
  imageOrigins: readonly string[];
  navigate?: (guide: Guide) => void;
}

export const ChatContext = createContext<ChatTools | undefined>(undefined);

/** Apart from the tools, so that a host's inline handler draws the cards again and no message. */
export const CardOptionsContext = createContext<ApprovalOptions>({});

export const ConversationContext = createContext<Conversation | undefined>(undefined);

export function useChat(): ChatTools {
  return useContext(ChatContext) as ChatTools;
}

export function useConversation(): Conversation {
  return useContext(ConversationContext) as Conversation;
}
