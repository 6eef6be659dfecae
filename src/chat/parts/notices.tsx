import type { ReactElement } from "react";
import { Icon } from "../../card/parts/icon.js";
import { Notice } from "../../card/parts/notices.js";
import { marked } from "../../card/parts/text.js";
import { intlFor } from "../../card/wording/translator.js";
import type { ChatError, ChatErrorCode } from "../thread/chat-error.js";
import type { Guide, Unavailable } from "../thread/notices.js";
import { useChat, type ChatMessageName } from "./chat-context.js";
import { ChatIcon } from "./chat-icon.js";

const MOST_TOOLS = 6;
const LONGEST_DETAIL = 500;

const ERRORS: Record<ChatErrorCode, ChatMessageName> = {
  unauthorized: "chatErrorUnauthorized",
  http: "chatErrorHttp",
  network: "chatErrorNetwork",
  dropped: "chatErrorDropped",
  stalled: "chatErrorStalled",
  unreadable: "chatErrorUnreadable",
  "too-large": "chatErrorTooLarge",
  agent: "chatErrorAgent",
  history: "chatErrorHistory",
};

function shortened(text: string): string {
  return text.length > LONGEST_DETAIL ? `${text.slice(0, LONGEST_DETAIL)}…` : text;
}

interface ErrorNoticeProps {
  error: ChatError;
  onRetry?: () => void;
}

export function ErrorNotice({ error, onRetry }: ErrorNoticeProps): ReactElement {
  const { t } = useChat();
  return (
    <Notice tone="danger" role="alert" part="notice error" data-error={error.code}>
      <p>{t(ERRORS[error.code], { status: String(error.status ?? "") })}</p>
      {error.detail && <p dir="auto">{marked(shortened(error.detail))}</p>}
      {onRetry && (
        <button type="button" className="ack-link" data-action="retry" onClick={onRetry}>
          {t(error.code === "history" ? "chatReload" : "chatResend")}
        </button>
      )}
    </Notice>
  );
}

export function UnavailableNotice({ tools, message }: Unavailable): ReactElement {
  const { t, locale } = useChat();
  const names = tools.slice(0, MOST_TOOLS).map(shortened);
  if (tools.length > MOST_TOOLS) names.push(t("chatMore", { count: tools.length - MOST_TOOLS }));
  const list = intlFor(`list ${locale}`, () => new Intl.ListFormat(locale)).format(names);
  return (
    <Notice tone="warning" part="notice unavailable" data-notice="unavailable">
      {tools.length > 0 && <p>{marked(t("chatUnavailable", { tools: list }))}</p>}
      {message && <p dir="auto">{marked(shortened(message))}</p>}
    </Notice>
  );
}

export function GuideNotice({ guide }: { guide: Guide }): ReactElement {
  const { t, navigate } = useChat();
  const { title, menuPath, buttons, notes, route } = guide;
  return (
    <div className="ack-chat-guide" part="guide" data-notice="guide">
      <p className="ack-chat-guide-title">
        <ChatIcon name="place" />
        <bdi>{title ? marked(title) : t("chatGuide")}</bdi>
      </p>
      <dl>
        {menuPath.length > 0 && (
          <div>
            <dt>{t("chatGuideMenu")}</dt>
            <dd>
              <ol className="ack-chat-path">
                {menuPath.map((name, at) => (
                  <li key={at}>
                    {at > 0 && <ChatIcon name="next" />}
                    <bdi>{marked(name)}</bdi>
                  </li>
                ))}
              </ol>
            </dd>
          </div>
        )}
        {buttons.length > 0 && (
          <div>
            <dt>{t("chatGuideButtons", { count: buttons.length })}</dt>
            <dd>
              <ul className="ack-chat-keys">
                {buttons.map((name, at) => (
                  <li key={at} dir="auto">
                    {marked(name)}
                  </li>
                ))}
              </ul>
            </dd>
          </div>
        )}
        {notes.map((note, at) => (
          <div key={at}>
            <dt>{t("chatGuideNote")}</dt>
            <dd>
              <bdi>{marked(note)}</bdi>
            </dd>
          </div>
        ))}
      </dl>
      {navigate && route && (
        <button
          type="button"
          className="ack-button"
          data-action="navigate"
          onClick={() => navigate(guide)}
        >
          {t("chatGuideGo")}
        </button>
      )}
    </div>
  );
}

export function Working({ text }: { text: string }): ReactElement {
  return (
    <p className="ack-chat-line" part="working" data-working="">
      <Icon name="spinner" />
      {text}
    </p>
  );
}
