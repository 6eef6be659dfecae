import { ChatWidget, type ChatEvent } from "approval-card-kit/chat";
import "approval-card-kit/styles.css";
import { useMemo } from "react";
import type { ChatProps } from "../page/inputs.js";

export function Chat({ messages, reply }: ChatProps) {
  const history = useMemo(() => ({ messages }), [messages]);
  async function* transport(): AsyncIterable<ChatEvent> {
    yield { type: "RUN_STARTED" };
    yield { type: "TEXT_MESSAGE_START", messageId: "reply", role: "assistant" };
    for await (const delta of reply)
      yield { type: "TEXT_MESSAGE_CONTENT", messageId: "reply", delta };
    yield { type: "TEXT_MESSAGE_END", messageId: "reply" };
    yield { type: "RUN_FINISHED" };
  }
  return <ChatWidget transport={transport} history={history} />;
}
