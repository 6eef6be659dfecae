export const CHAT_LIMITS = {
  /** Characters in one event, and in one message or tool call built from many. */
  event: 16 * 1024 * 1024,
  /** Characters in a reply that is drawn as Markdown. A longer one is plain text. */
  markdown: 200_000,
} as const;

export type ChatErrorCode =
  | "unauthorized"
  | "http"
  | "network"
  | "dropped"
  | "stalled"
  | "unreadable"
  | "too-large"
  | "agent"
  | "history";

export interface ChatErrorDetails {
  status?: number;
  /** The server's own words, which the person sees. */
  detail?: string;
  cause?: unknown;
}

/** Why a run failed. The person sees the wording for `code`; `message` is for the developer. */
export class ChatError extends Error {
  override readonly name = "ChatError";
  readonly code: ChatErrorCode;
  readonly status?: number;
  readonly detail?: string;

  constructor(code: ChatErrorCode, message: string, details: ChatErrorDetails = {}) {
    super(message, details);
    this.code = code;
    this.status = details.status;
    this.detail = details.detail;
  }
}

export function tooLarge(): ChatError {
  return new ChatError("too-large", `An event or message is over ${CHAT_LIMITS.event} characters.`);
}
