import { ChatError, type Transport } from "approval-card-kit/chat";

// The host takes { conversation, text } and answers { reply, tool?, proposal? }, the proposal as JSON text.
export const overJson = (url: string): Transport =>
  async function* ({ threadId, runId, messages }, { signal }) {
    // What is new: the person's message, or reports on cards.
    const news = messages.slice(messages.findLastIndex(({ role }) => role !== "user") + 1);
    const text = news.map(({ content }) => content as string).join("\n");
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ conversation: threadId, text }),
      signal,
    });
    const { ok, status } = response;
    if (!ok) throw new ChatError(status === 401 ? "unauthorized" : "http", url, { status });

    const { reply, tool, proposal } = await response.json();
    yield { type: "TEXT_MESSAGE_CHUNK", messageId: runId, delta: reply };
    if (proposal) {
      const toolCallId = `${runId}-call`;
      yield { type: "TOOL_CALL_CHUNK", toolCallId, toolCallName: tool, delta: "{}" };
      yield {
        type: "TOOL_CALL_RESULT",
        messageId: `${runId}-result`,
        toolCallId,
        content: proposal,
      };
    }
    yield { type: "RUN_FINISHED" };
  };
