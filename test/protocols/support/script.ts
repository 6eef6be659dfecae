export const email = (name: string) => ({
  to: `${name}@example.com`,
  subject: "Hello",
  accountId: "acct-7731",
});

export const [ANA, BO, CY] = [email("ana"), email("bo"), email("cy")];

/**
 * A tool that records what it ran with. After that, the subject "fail" makes it throw, and a
 * subject in JSON is its result.
 */
export function recordingTool() {
  const ran: unknown[] = [];
  const execute = async (input: any) => {
    ran.push(input);
    if (input.subject === "fail") throw new Error("The mail server went away.");
    return input.subject.startsWith("{") ? JSON.parse(input.subject) : { sent: true };
  };
  return { ran, execute };
}

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** For an AI SDK mock model: makes the calls after each user message, and then says "Done." */
export function scriptedStream(calls: object[]) {
  return async ({ prompt }: { prompt: { role: string }[] }) => {
    const isAsked = prompt.at(-1)?.role === "user";
    const chunks = isAsked
      ? calls.map((input, at) => ({
          type: "tool-call",
          toolCallId: `call-${prompt.length}-${at}`,
          toolName: "sendEmail",
          input: JSON.stringify(input),
        }))
      : [
          { type: "text-start", id: "t" },
          { type: "text-delta", id: "t", delta: "Done." },
          { type: "text-end", id: "t" },
        ];
    const finishReason = { unified: isAsked ? "tool-calls" : "stop", raw: undefined };
    return {
      stream: new ReadableStream<any>({
        start(controller) {
          for (const chunk of chunks) controller.enqueue(chunk);
          controller.enqueue({ type: "finish", finishReason, usage });
          controller.close();
        },
      }),
    };
  };
}
