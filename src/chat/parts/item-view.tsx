import {
  useCallback,
  useContext,
  useSyncExternalStore,
  type ReactElement,
  type ReactNode,
} from "react";
import { ApprovalCard } from "../../card/approval-card.js";
import { ScopeContext, useScope } from "../../card/approval-provider.js";
import { Icon, type IconName } from "../../card/parts/icon.js";
import { around, marked } from "../../card/parts/text.js";
import { ApprovalQueue } from "../../card/queue/approval-queue.js";
import type { Decision } from "../../core/decision/decision.js";
import { Markdown } from "../markdown/markdown.js";
import { scopeFor } from "../scopes.js";
import type { Item, ToolStatus } from "../thread/items.js";
import { readGuide } from "../thread/notices.js";
import { textOf } from "../thread/read-messages.js";
import {
  CardOptionsContext,
  useChat,
  useConversation,
  type ChatMessageName,
} from "./chat-context.js";
import { CopyButton } from "./copy-button.js";
import { GuideNotice } from "./notices.js";

type Props<Kind> = { item: Item & { kind: Kind } };

const TOOL_LOOKS: Record<ToolStatus, [ChatMessageName, IconName]> = {
  running: ["chatToolRunning", "spinner"],
  done: ["chatToolDone", "tick"],
  failed: ["chatToolFailed", "warning"],
  silent: ["chatToolSilent", "question"],
};

export function ItemView({ item }: { item: Item }): ReactNode {
  switch (item.kind) {
    case "user":
    case "assistant":
      return <MessageView item={item} />;
    case "tool":
      return <ToolLine item={item} />;
    case "guide": {
      const guide = readGuide(item.value);
      return guide && <GuideNotice guide={guide} />;
    }
    default:
      return <Cards item={item} />;
  }
}

function MessageView({ item }: Props<"user" | "assistant">): ReactElement {
  const { kind, message, isStreaming } = item;
  const { t } = useChat();
  const conversation = useConversation();
  const subscribe = useCallback(
    (listener: () => void) => conversation.redraws.subscribeToText(message, listener),
    [conversation, message],
  );
  const text = useSyncExternalStore(subscribe, () => textOf(message));
  return (
    <div
      className="ack-chat-message"
      part={`message ${kind}`}
      data-role={kind}
      aria-busy={isStreaming || undefined}
    >
      <span className="ack-unseen">{t(kind === "user" ? "chatYou" : "chatAgent")} </span>
      {kind === "user" ? (
        <p dir="auto">{text}</p>
      ) : (
        <>
          <Markdown text={text} isStreaming={isStreaming} />
          {!isStreaming && <CopyButton text={text} label={t("chatCopy")} />}
        </>
      )}
    </div>
  );
}

function ToolLine({ item: { title, status } }: Props<"tool">): ReactElement {
  const [name, icon] = TOOL_LOOKS[status];
  return (
    <p className="ack-chat-line" part="tool" data-tool={status}>
      <Icon name={icon} />
      <span>{around(useChat().t(name), "tool", <bdi>{marked(title)}</bdi>)}</span>
    </p>
  );
}

function Cards({ item }: Props<"proposal" | "interrupts">): ReactElement {
  const options = useContext(CardOptionsContext);
  const conversation = useConversation();
  const scope = scopeFor(
    useScope(),
    item.kind === "proposal" ? item.record : item.cards.ledger.name,
  );
  return (
    // A card announces itself, so the log must not read it out as well.
    <div className="ack-chat-cards" aria-live="off" data-item={item.key}>
      <ScopeContext.Provider value={scope}>
        {item.kind === "proposal" ? (
          <ApprovalCard {...options} proposal={item.text} />
        ) : (
          <ApprovalQueue
            {...options}
            proposals={item.cards.proposals}
            onBatch={(decisions: Decision[]) => conversation.resume(item.cards, decisions)}
          />
        )}
      </ScopeContext.Provider>
    </div>
  );
}
