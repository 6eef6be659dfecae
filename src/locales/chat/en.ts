import type { Translation } from "../message.js";

export const chatEnglish = {
  chatTitle: "Assistant",
  chatGreeting: "How can I help?",
  chatOpen: "Open chat",
  chatOpenWaiting: "Open chat: a request is waiting",
  chatClose: "Close chat",
  chatNew: "New conversation",
  chatLog: "Conversation",
  chatYou: "You said:",
  chatAgent: "The assistant said:",
  chatLatest: "Jump to latest",

  chatMessage: "Message",
  chatPlaceholder: "Write a message",
  chatSend: "Send",
  chatStop: "Stop",
  chatHeld: "Not sent. A request is waiting for your decision, and a message does not answer it.",
  chatShowRequest: "Show the request",
  chatWithdraw: "Withdraw and send",

  chatCopy: "Copy reply",
  chatCopyCode: "Copy code",
  chatCopied: "Copied",
  chatCopyFailed: "Could not copy",
  chatImageBlocked: "Image not loaded",

  chatLoading: "Loading the conversation…",
  chatWorking: "Working…",
  chatStopped: "Stopped. Anything that had already started may still finish.",
  chatToolRunning: "{tool}: in progress",
  chatToolDone: "{tool}: answered",
  chatToolFailed: "{tool}: reported an error",
  chatToolSilent: "{tool}: no result",

  chatUnavailable: "Unavailable just now: {tools}",
  chatMore: "{count} more",
  chatGuide: "Where to do this",
  chatGuideMenu: "Menu",
  chatGuideButtons: { one: "Button", other: "Buttons" },
  chatGuideNote: "Note",
  chatGuideGo: "Go there",

  chatErrorUnauthorized: "Your session has ended, or you do not have access. Sign in again.",
  chatErrorHttp: "The server answered with an error ({status}).",
  chatErrorNetwork: "The server could not be reached. Check your connection.",
  chatErrorDropped: "The connection was lost before the reply was complete.",
  chatErrorStalled: "The server stopped responding.",
  chatErrorUnreadable: "The server’s reply could not be read. You may need to sign in again.",
  chatErrorTooLarge: "The reply was too large to show.",
  chatErrorAgent: "The assistant could not finish.",
  chatErrorHistory: "The earlier messages could not be loaded.",
  chatResend: "Send again",
  chatReload: "Load again",
};

export type ChatMessages = Translation<typeof chatEnglish>;
