import { useEffect, useState, type ReactElement } from "react";
import { Icon } from "../../card/parts/icon.js";
import { useChat } from "./chat-context.js";
import { ChatIcon } from "./chat-icon.js";
import { IconButton } from "./icon-button.js";

const SHOWN_MS = 2500;

export function CopyButton({ text, label }: { text: string; label: string }): ReactElement {
  const { t } = useChat();
  const [result, setResult] = useState<"chatCopied" | "chatCopyFailed">();
  useEffect(() => {
    if (!result) return undefined;
    const timer = setTimeout(() => setResult(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setResult("chatCopied");
    } catch {
      setResult("chatCopyFailed");
    }
  }

  return (
    <span className="ack-chat-copy">
      <IconButton className="ack-tool" part="copy" label={label} onClick={() => void copy()}>
        {result === "chatCopied" ? <Icon name="tick" /> : <ChatIcon name="copy" />}
      </IconButton>
      {result && <span role="status">{t(result)}</span>}
    </span>
  );
}
