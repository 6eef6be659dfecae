import { ScopeContext } from "../card/approval-provider.js";
import { SessionWidget } from "../chat/session-widget.js";
import { Session } from "../chat/thread/session.js";
import type { Outcome } from "../core/decision/outcome.js";
import { tryReadJson } from "../core/json/read.js";
import { ar } from "../locales/ar.js";
import { bn } from "../locales/bn.js";
import { ja } from "../locales/ja.js";
import { ko } from "../locales/ko.js";
import type { ChatProperties } from "./chat-types.js";
import { define, type Readers } from "./define.js";
import { createOptions, emit, flag, scopeOf, SHARED_READERS, text } from "./shared.js";

const READERS: Readers<ChatProperties> = {
  ...SHARED_READERS,
  url: text,
  threadId: text,
  variant: text,
  open: flag,
  heading: text,
  greeting: text,
  navigable: flag,
  stallTimeout: (value) => (Number(value) > 0 ? Number(value) : undefined),
  imageOrigins: (value) => value.trim().split(/\s+/),
  starters(value) {
    const list = tryReadJson(value);
    if (Array.isArray(list) && list.every((one) => typeof one === "string")) return list;
    console.warn('approval-chat: "starters" must be a JSON list of texts, such as ["Hello"].');
    return undefined;
  },
  transport: null,
  context: null,
  forwardedProps: null,
  tools: null,
  outcomes: null,
  history: null,
};

/** The agent repeats what it is told, so a decision that nobody took must not pass for sent. */
function unanswered(): Outcome {
  console.error(
    'approval-chat: nothing took the decision. Set "decision-url", "handlers" or "onDecision", or call respondWith on the "approval-decision" event.',
  );
  return { status: "unknown" };
}

export function defineChat(): void {
  define<ChatProperties>("approval-chat", READERS, (element) => {
    const optionsFor = createOptions(element, [ko, ja, bn, ar], unanswered);
    // The element keeps the thread, so that it outlives any time out of the page.
    let kept: { scope?: string; session: Session } | undefined;
    return (properties, language) => {
      const { scope, variant, heading, navigable } = properties;
      if (!kept || kept.scope !== scope) kept = { scope, session: new Session() };
      if (variant && element.getAttribute("variant") !== variant)
        element.setAttribute("variant", variant);
      element.toggleAttribute("open", Boolean(properties.open));
      return (
        <ScopeContext.Provider key={scope} value={scopeOf(properties)}>
          <SessionWidget
            {...properties}
            {...optionsFor(properties, language)}
            session={kept.session}
            title={heading}
            open={Boolean(properties.open)}
            onOpenChange={(open) => {
              element.toggleAttribute("open", open);
              emit(element, "chat-toggle", open);
            }}
            onNavigate={navigable ? (guide) => emit(element, "chat-navigate", guide) : undefined}
            onThreadChange={(id) => emit(element, "chat-thread", id)}
            onHistoryChange={(history) => emit(element, "chat-history", history)}
            onError={(error) => emit(element, "chat-error", error)}
          />
        </ScopeContext.Provider>
      );
    };
  });
}
