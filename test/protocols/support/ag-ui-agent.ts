import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { recordingTool } from "./script.ts";
import { eventStream } from "./server.ts";

const responseSchema = {
  type: "object",
  properties: {
    approved: { type: "boolean" },
    editedArgs: { type: "object" },
    reason: { type: "string" },
  },
  required: ["approved"],
};

/** An agent that pauses on the given calls after each user message. `extras` adds to an interrupt. */
export function scriptedAgent(calls: object[], extras: (at: number) => object = () => ({})) {
  const { ran, execute } = recordingTool();
  let turn = 0;

  async function resultOf({ interruptId, status, payload }: any) {
    const at = Number(interruptId.slice(4));
    if (status === "cancelled") return [];
    const content = payload.approved
      ? await execute(payload.editedArgs ?? calls[at]).then(JSON.stringify, String)
      : "The user said no.";
    const ids = { messageId: crypto.randomUUID(), toolCallId: `call-${turn}-${at}` };
    return [{ type: "TOOL_CALL_RESULT", ...ids, content }];
  }

  async function handle(body: unknown) {
    const { threadId, runId, resume = [], messages } = RunAgentInputSchema.parse(body);
    const events: object[] = (await Promise.all(resume.map(resultOf))).flat();
    const isAsked = messages.at(-1)?.role === "user";
    if (isAsked) turn++;
    const interrupts = (isAsked ? calls : []).map((input, at) => {
      const toolCallId = `call-${turn}-${at}`;
      events.push(
        { type: "TOOL_CALL_START", toolCallId, toolCallName: "sendEmail" },
        { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(input) },
        { type: "TOOL_CALL_END", toolCallId },
      );
      return { id: `int-${at}`, reason: "tool_call", toolCallId, responseSchema, ...extras(at) };
    });
    const outcome = isAsked ? { type: "interrupt", interrupts } : { type: "success" };
    return eventStream([
      { type: "RUN_STARTED", threadId, runId },
      ...events,
      { type: "RUN_FINISHED", threadId, runId, outcome },
    ]);
  }
  return { ran, handle };
}
