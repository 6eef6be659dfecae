import { useState, type KeyboardEvent, type ReactElement, type RefObject } from "react";
import { isStrayClick } from "../../card/state/stray-click.js";
import { Notice } from "../../card/parts/notices.js";
import type { Conversation, ThreadView } from "../thread/conversation.js";
import { useChat } from "./chat-context.js";
import { ChatIcon } from "./chat-icon.js";
import { IconButton } from "./icon-button.js";

/** Safari ends a composition before the keydown of the key that ended it, and marks it only so. */
const IME_KEY_CODE = 229;

export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE;
}

interface ComposerProps {
  conversation: Conversation;
  view: ThreadView;
  inputRef: RefObject<HTMLTextAreaElement | null>;
  onSent: () => void;
  onShowWaiting: () => void;
}

/** The text box is uncontrolled: no render can disturb a composition, a caret or a draft. */
export function Composer(props: ComposerProps): ReactElement {
  const { conversation, view, inputRef, onSent, onShowWaiting } = props;
  const { t } = useChat();
  const [firstDraft] = useState(conversation.draft);
  const [isEmpty, setEmpty] = useState(firstDraft.trim() === "");
  const [heldBy, setHeldBy] = useState<string>();
  const [firstWaiting] = view.waiting;
  const isRunning = view.status === "running";

  function noteDraft(text: string): void {
    conversation.keepDraft(text);
    setEmpty(text.trim() === "");
  }

  function send(withdraws = false): void {
    const box = inputRef.current;
    if (!box || box.value.trim() === "") return;
    if (conversation.send(box.value, withdraws)) {
      noteDraft((box.value = ""));
      onSent();
    } else setHeldBy(firstWaiting);
  }

  /** Touch keyboards keep composing through a tap on a button. A blur commits the last syllable. */
  function sendByButton(withdraws: boolean): void {
    inputRef.current?.blur();
    send(withdraws);
    inputRef.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="ack-chat-footer" part="footer">
      {heldBy !== undefined && view.waiting.includes(heldBy) && !isEmpty && (
        <Notice tone="info" role="alert" part="notice held" data-notice="held">
          <p>{t("chatHeld")}</p>
          <p className="ack-chat-choices">
            <button type="button" className="ack-link" onClick={onShowWaiting}>
              {t("chatShowRequest")}
            </button>
            {!isRunning && (
              <button
                type="button"
                className="ack-link"
                data-action="withdraw"
                onClick={(event) => isStrayClick(event) || sendByButton(true)}
              >
                {t("chatWithdraw")}
              </button>
            )}
          </p>
        </Notice>
      )}
      <div className="ack-chat-composer" part="composer">
        <textarea
          ref={inputRef}
          part="input"
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={t("chatMessage")}
          placeholder={t("chatPlaceholder")}
          defaultValue={firstDraft}
          onChange={({ target }) => noteDraft(target.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton
          className="ack-button"
          part={isRunning ? "stop" : "send"}
          data-variant={isRunning ? "secondary" : "primary"}
          data-action={isRunning ? "stop" : "send"}
          label={t(isRunning ? "chatStop" : "chatSend")}
          aria-disabled={(!isRunning && (isEmpty || view.status !== "idle")) || undefined}
          onClick={(event) => {
            // The second half of a double click on Send would land on Stop.
            if (isStrayClick(event)) inputRef.current?.focus();
            else if (isRunning) conversation.stop();
            else sendByButton(false);
          }}
        >
          <ChatIcon name={isRunning ? "halt" : "send"} />
        </IconButton>
      </div>
    </div>
  );
}
