import { AssistantRuntimeProvider, useExternalStoreRuntime } from "@assistant-ui/react";
import { ComposerPrimitive, MessagePrimitive, ThreadPrimitive } from "@assistant-ui/react";
import { MarkdownTextPrimitive } from "@assistant-ui/react-markdown";
import { useState } from "react";
import remarkGfm from "remark-gfm";
import type { ChatProps } from "../page/inputs.js";

const plugins = [remarkGfm];
// Smoothing would draw each token several times, and count against it.
const parts = { Text: () => <MarkdownTextPrimitive remarkPlugins={plugins} smooth={false} /> };
const Message = () => (
  <MessagePrimitive.Root>
    <MessagePrimitive.Parts components={parts} />
  </MessagePrimitive.Root>
);
const components = { Message };
const convertMessage = (message: ChatProps["messages"][number]) => message;

function Thread() {
  return (
    <ThreadPrimitive.Root>
      <ThreadPrimitive.Viewport style={{ height: 560, overflowY: "auto" }}>
        <ThreadPrimitive.Messages components={components} />
      </ThreadPrimitive.Viewport>
      <ComposerPrimitive.Root>
        <ComposerPrimitive.Input />
      </ComposerPrimitive.Root>
    </ThreadPrimitive.Root>
  );
}
const thread = <Thread />;

export function Chat({ messages: history, reply }: ChatProps) {
  const [messages, setMessages] = useState(history);
  const [isRunning, setRunning] = useState(false);
  async function onNew() {
    const asked = [...messages, { id: "asked", role: "user" as const, content: "Go on" }];
    let content = "";
    setRunning(true);
    for await (const delta of reply) {
      setMessages([...asked, { id: "reply", role: "assistant", content: (content += delta) }]);
    }
    setRunning(false);
  }
  const runtime = useExternalStoreRuntime({ messages, isRunning, convertMessage, onNew });
  return <AssistantRuntimeProvider runtime={runtime}>{thread}</AssistantRuntimeProvider>;
}
