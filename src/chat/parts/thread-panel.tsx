import { useEffect, useRef, type ReactElement, type RefObject } from "react";
import { Icon } from "../../card/parts/icon.js";
import type { Conversation, ThreadView } from "../thread/conversation.js";
import type { Item } from "../thread/items.js";
import { ConversationContext, useChat } from "./chat-context.js";
import { Composer } from "./composer.js";
import { IconButton } from "./icon-button.js";
import { ItemView } from "./item-view.js";
import { ErrorNotice, UnavailableNotice, Working } from "./notices.js";
import { Pages } from "./pages.js";
import { useFollow } from "./use-follow.js";

interface ThreadPanelProps {
  conversation: Conversation;
  view: ThreadView;
  inputRef: RefObject<HTMLTextAreaElement | null>;
  greeting?: string;
  starters?: readonly string[];
}

const keyOf = (item: Item): string => item.key;

function findItem(scroller: HTMLElement | null, key: string | undefined): HTMLElement | null {
  const all =
    key === undefined ? [] : (scroller?.querySelectorAll<HTMLElement>("[data-item]") ?? []);
  return [...all].find(({ dataset }) => dataset.item === key) ?? null;
}

/** One thread and its composer. */
export function ThreadPanel(props: ThreadPanelProps): ReactElement {
  const { conversation, view, inputRef, greeting, starters = [] } = props;
  const { items, status, error, unavailable } = view;
  const { t } = useChat();
  const { scroller, isBehind, onScroll, toEnd, keepInView } = useFollow();
  const [firstWaiting] = view.waiting;

  // Following stops at the top of a new card, so that nobody meets its buttons before its values.
  const hadWaiting = useRef(false);
  useEffect(() => {
    if (!hadWaiting.current || firstWaiting === undefined)
      keepInView(findItem(scroller.current, firstWaiting));
    hadWaiting.current = firstWaiting !== undefined;
  }, [firstWaiting, keepInView, scroller]);

  function showWaiting(): void {
    const item = findItem(scroller.current, firstWaiting);
    const card = item?.querySelector<HTMLElement>('[data-approval-card][data-state="pending"]');
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  }

  /** The button that was pressed goes away, so the focus needs a new place. */
  function afterPress(): void {
    toEnd();
    inputRef.current?.focus();
  }

  function retry(): void {
    conversation.retry();
    afterPress();
  }

  const last = items.at(-1);
  const showsProgress =
    (last?.kind === "assistant" && last.isStreaming) ||
    (last?.kind === "tool" && last.status === "running");
  return (
    <>
      <div className="ack-chat-banner" role="status">
        {unavailable && <UnavailableNotice {...unavailable} />}
      </div>
      <div className="ack-chat-body">
        <div
          ref={scroller}
          className="ack-chat-log"
          part="log"
          role="log"
          aria-label={t("chatLog")}
          aria-busy={status === "loading" || undefined}
          tabIndex={0}
          onScroll={onScroll}
        >
          <div>
            <div className="ack-chat-thread">
              {items.length === 0 && status === "idle" && !error && (
                <div className="ack-chat-welcome" part="welcome">
                  <p dir="auto">{greeting ?? t("chatGreeting")}</p>
                  {starters.map((text, at) => (
                    <button
                      key={at}
                      type="button"
                      className="ack-button"
                      part="starter"
                      dir="auto"
                      onClick={() => conversation.send(text) && afterPress()}
                    >
                      {text}
                    </button>
                  ))}
                </div>
              )}
              <ConversationContext.Provider value={conversation}>
                <Pages items={items} Item={ItemView} keyOf={keyOf} />
              </ConversationContext.Provider>
              {status !== "idle" && !showsProgress && (
                <Working text={t(status === "loading" ? "chatLoading" : "chatWorking")} />
              )}
              {view.wasStopped && (
                <p className="ack-chat-line" data-stopped="">
                  <Icon name="stop" />
                  {t("chatStopped")}
                </p>
              )}
              {error && <ErrorNotice error={error} onRetry={view.canRetry ? retry : undefined} />}
            </div>
          </div>
        </div>
        {isBehind && (
          <IconButton
            className="ack-button ack-chat-latest"
            part="latest"
            label={t("chatLatest")}
            onClick={() => {
              toEnd();
              scroller.current?.focus({ preventScroll: true });
            }}
          >
            <Icon name="down" />
          </IconButton>
        )}
      </div>
      <Composer
        conversation={conversation}
        view={view}
        inputRef={inputRef}
        onSent={toEnd}
        onShowWaiting={showWaiting}
      />
    </>
  );
}
