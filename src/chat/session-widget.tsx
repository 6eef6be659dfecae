import {
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { useOptions, useScope } from "../card/approval-provider.js";
import type { ApprovalOptions } from "../card/options.js";
import { Icon } from "../card/parts/icon.js";
import { createTranslate, usableLocale } from "../card/wording/translator.js";
import { chatEnglish } from "../locales/chat/en.js";
import type { ChatWidgetProps } from "./options.js";
import { CardOptionsContext, ChatContext, type ChatTools } from "./parts/chat-context.js";
import { ChatIcon } from "./parts/chat-icon.js";
import { isComposing } from "./parts/composer.js";
import { IconButton } from "./parts/icon-button.js";
import { ThreadPanel } from "./parts/thread-panel.js";
import { scopeFor } from "./scopes.js";
import type { Conversation, ThreadView } from "./thread/conversation.js";
import type { Session } from "./thread/session.js";
import type { ThreadSettings } from "./thread/settings.js";

/** The widget over a session, which its owner may keep for longer than one mount. */
export function SessionWidget(props: ChatWidgetProps & { session: Session }): ReactElement {
  const { session, variant = "inline", className, onOpenChange } = props;
  const options = useOptions(props);
  const tools = useTools(props, options);
  const { t } = tools;
  const parent = useScope();
  const { onDecision, onCheck, onDiagnostic, messages } = options;
  const settings: ThreadSettings = {
    ...props,
    onDecision,
    onCheck,
    onDiagnostic,
    recordFor: (name) => scopeFor(parent, name),
  };
  useEffect(() => session.configure(settings));
  useEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  const current = (): Conversation => session.current(settings);
  const conversation = useSyncExternalStore(session.subscribe, current, current);
  const currentView = (): ThreadView => conversation.view;
  const view = useSyncExternalStore(conversation.redraws.subscribe, currentView, currentView);

  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const launcher = useRef<HTMLButtonElement>(null);
  const [ownOpen, setOwnOpen] = useState(props.defaultOpen ?? false);
  const isLauncher = variant === "launcher";
  const isOpen = !isLauncher || (props.open ?? ownOpen);

  // The focus moves only after the person's own press, never because a prop changed.
  const movesFocus = useRef(false);
  useEffect(() => {
    if (movesFocus.current) (isOpen ? input : launcher).current?.focus();
    movesFocus.current = false;
  }, [isOpen, conversation]);

  function setOpen(open: boolean): void {
    movesFocus.current = true;
    setOwnOpen(open);
    onOpenChange?.(open);
  }

  function startNew(): void {
    movesFocus.current = true;
    session.startNew();
  }

  function closeOnEscape(event: KeyboardEvent): void {
    if (!isLauncher || event.key !== "Escape" || isComposing(event) || event.defaultPrevented)
      return;
    event.stopPropagation();
    setOpen(false);
  }

  const isWaiting = view.waiting.length > 0;
  return (
    <div
      className={className ? `ack-chat ${className}` : "ack-chat"}
      part="chat"
      lang={usableLocale(messages?.language) ?? "en"}
      dir={messages?.direction}
      data-approval-chat=""
      data-variant={isLauncher ? "launcher" : "inline"}
      data-status={view.status}
      data-theme={options.theme}
    >
      {isLauncher && (
        <IconButton
          ref={launcher}
          className="ack-button ack-chat-launcher"
          part="launcher"
          hidden={isOpen}
          data-variant="primary"
          data-waiting={isWaiting ? "" : undefined}
          label={t(isWaiting ? "chatOpenWaiting" : "chatOpen")}
          aria-expanded={isOpen}
          aria-controls={`${id}panel`}
          onClick={() => setOpen(true)}
        >
          <ChatIcon name="chat" />
        </IconButton>
      )}
      <div
        id={`${id}panel`}
        className="ack-chat-panel"
        part="panel"
        role={isLauncher ? "dialog" : "region"}
        aria-labelledby={`${id}title`}
        hidden={!isOpen}
        onKeyDown={closeOnEscape}
      >
        <div className="ack-chat-header" part="chat-header">
          <p
            id={`${id}title`}
            className="ack-chat-title"
            role="heading"
            aria-level={tools.headingLevel - 1}
          >
            {props.title ?? t("chatTitle")}
          </p>
          <IconButton
            className="ack-tool"
            part="new"
            data-action="new"
            label={t("chatNew")}
            onClick={startNew}
          >
            <Icon name="plus" />
          </IconButton>
          {isLauncher && (
            <IconButton
              className="ack-tool"
              part="close"
              label={t("chatClose")}
              onClick={() => setOpen(false)}
            >
              <Icon name="cross" />
            </IconButton>
          )}
        </div>
        <ChatContext.Provider value={tools}>
          <CardOptionsContext.Provider value={options}>
            <ThreadPanel
              key={conversation.threadId}
              conversation={conversation}
              view={view}
              inputRef={input}
              greeting={props.greeting}
              starters={props.starters}
            />
          </CardOptionsContext.Provider>
        </ChatContext.Provider>
      </div>
    </div>
  );
}

/** Stays the same when a host writes its lists and handlers inline. */
function useTools(
  { onNavigate, imageOrigins }: ChatWidgetProps,
  options: ApprovalOptions,
): ChatTools {
  const { headingLevel = 3 } = options;
  const messages: ChatWidgetProps["messages"] = options.messages;
  const locale = usableLocale(options.locale) ?? usableLocale(messages?.language) ?? "en";
  const origins = imageOrigins?.join(" ");
  const navigates = Boolean(onNavigate);
  const latest = useRef(onNavigate);
  useEffect(() => {
    latest.current = onNavigate;
  });
  return useMemo(
    () => ({
      t: createTranslate(chatEnglish, messages, locale),
      locale,
      headingLevel,
      imageOrigins: origins ? origins.split(" ") : [],
      navigate: navigates ? (guide) => latest.current?.(guide) : undefined,
    }),
    [messages, locale, headingLevel, origins, navigates],
  );
}
