import type { ApprovalOptions } from "../card/options.js";
import type { CardMessages } from "../locales/card/en.js";
import type { ChatMessages } from "../locales/chat/en.js";
import type { Guide } from "./thread/notices.js";
import type { ThreadOptions } from "./thread/settings.js";

export interface ChatWidgetProps extends ThreadOptions, Omit<ApprovalOptions, "messages"> {
  /** A language from `approval-card-kit/locales/*`, or any of its strings. Default: English. */
  messages?: Partial<CardMessages & ChatMessages>;
  /** `launcher` is a button in a corner of the page that opens a panel. Default: `inline`. */
  variant?: "inline" | "launcher";
  /** Whether the launcher's panel is open. Without it, the widget keeps track itself. */
  open?: boolean;
  /** Default: false. */
  defaultOpen?: boolean;
  onOpenChange?: (open: boolean) => void;
  /** Default: "Assistant". */
  title?: string;
  /** Shown in an empty thread. Default: "How can I help?" */
  greeting?: string;
  /** Messages that an empty thread offers as buttons. */
  starters?: readonly string[];
  /** Takes the person to a guide's `route`. Without it, a guide has no button. */
  onNavigate?: (guide: Guide) => void;
  /** The origins from which images in replies may load. Default: none, not even the page's own. */
  imageOrigins?: readonly string[];
  /** Added to the widget's own class. */
  className?: string;
}
