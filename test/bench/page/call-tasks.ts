import { readInterrupts } from "approval-card-kit/ag-ui";
import { aiSdkApprovals } from "approval-card-kit/ai-sdk";
import { createProposal, parseProposal, verifyDecision } from "approval-card-kit/core";
import { createLangChainApprovals } from "approval-card-kit/langchain";
import { createElicitation } from "approval-card-kit/mcp";
import { createOpenAiApprovals } from "approval-card-kit/openai-agents";
import type { Feature, Task } from "./actions.js";
import { listProposal, payees, payeesForm, times } from "./inputs.js";

/** Times a plain call. Its input is made first, and it must count as many things as it was given. */
function call<Input>(
  make: (size: number) => Input,
  run: (input: Input) => number | Promise<number>,
): Task {
  return async (_, size) => {
    const input = make(size);
    return async () => {
      const count = await run(input);
      if (count !== size) throw new Error(`The call handled ${count} of ${size}.`);
    };
  };
}

const ids = { approvalId: "ap-0", tool: "updateRecord" };
const payments = (size: number) =>
  times(size, (at) => ({ id: `c${at}`, name: "pay", args: { to: "Ana", amount: at } }));

function approval(proposal: unknown) {
  const { approvalId, tool, arguments: values } = JSON.parse(proposal as string);
  return { approvalId, tool, action: "approve" as const, arguments: values, changes: [] };
}

/** Core and the adapters, with nothing drawn. */
export const CALLS: Feature[] = [
  [
    "parseProposal: list items",
    200,
    call(listProposal, (text) => parseProposal(text).sheet.nodes[0]!.proposed!.children.length),
  ],
  [
    "createProposal: list items",
    200,
    call(payees, (list) => {
      const made = createProposal({ ...ids, schema: payeesForm, arguments: { payees: list } });
      return (made.arguments.payees as unknown[]).length;
    }),
  ],
  [
    "verifyDecision: list items, all edited and reversed",
    200,
    call(
      (size) => [listProposal(size), payees(size, "Other").reverse()] as const,
      ([stored, list]) => {
        const decision = { ...ids, action: "approve", arguments: { payees: list } };
        return verifyDecision(stored, decision).ok ? list.length : 0;
      },
    ),
  ],
  [
    "AG-UI: calls read and answered",
    100,
    call(payments, (calls) => {
      const toolCalls = calls.map(({ id, name, args }) => ({
        id,
        type: "function" as const,
        function: { name, arguments: JSON.stringify(args) },
      }));
      const interrupts = calls.map(({ id }) => ({
        id: `i${id}`,
        reason: "tool_call",
        toolCallId: id,
      }));
      const batch = readInterrupts(interrupts, [{ id: "m", role: "assistant", toolCalls }]);
      return batch.resume(batch.proposals.map(approval)).filter(({ payload }) => payload).length;
    }),
  ],
  [
    "AI SDK: calls read and answered",
    100,
    call(payments, async (calls) => {
      const parts = calls.map(({ id, args }) => ({
        type: "tool-pay",
        toolCallId: id,
        state: "approval-requested",
        input: args,
        approval: { id },
      }));
      const chat: any = {
        status: "ready",
        messages: [{ id: "m", role: "assistant", parts }],
        setMessages: (update: any) => (chat.messages = update(chat.messages)),
        sendMessage: async () => {},
      };
      const { proposals, onBatch } = aiSdkApprovals(chat);
      await onBatch!(proposals.map(approval));
      return chat.messages[0].parts.filter((part: any) => part.approval.approved).length;
    }),
  ],
  [
    "LangChain: calls read and answered",
    100,
    call(payments, async (calls) => {
      const asked = { id: "m", tool_calls: calls };
      const results = calls.map(({ id }) => ({ tool_call_id: id, content: "ok" }));
      const store = createLangChainApprovals(() => ({ messages: [asked, ...results] }));
      const reviewConfigs = [{ actionName: "pay", allowedDecisions: ["approve", "reject"] }];
      const value = { actionRequests: calls, reviewConfigs };
      store.show({ __interrupt__: [{ id: "i", value }], messages: [asked] });
      const { proposals, onBatch } = store.getSnapshot();
      return Object.keys((await onBatch!(proposals.map(approval))) as object).length;
    }),
  ],
  [
    "OpenAI Agents: calls read and settled",
    100,
    call(payments, (calls) => {
      const store = createOpenAiApprovals(() => ({}));
      const interruptions = calls.map(({ id, name, args }) => ({
        rawItem: { type: "function_call", callId: id, name, arguments: JSON.stringify(args) },
      }));
      const newItems = calls.map(({ id }) => ({
        type: "tool_call_output_item",
        executionStatus: "executed",
        rawItem: { callId: id, output: "ok" },
      }));
      store.show({ interruptions });
      store.show({ newItems });
      return Object.keys(store.getSnapshot().outcomes).length;
    }),
  ],
  [
    "MCP: questions read and answered",
    100,
    call(payments, async (calls) => {
      const store = createElicitation({ getServerVersion: () => ({ name: "bank" }) });
      const requestedSchema = { type: "object", properties: { note: { type: "string" } } };
      const replies = calls.map(({ id }) =>
        store.handle({ params: { message: id, requestedSchema } }),
      );
      const { proposals, onDecision } = store.getSnapshot();
      for (const proposal of proposals) await onDecision!(approval(proposal));
      return (await Promise.all(replies)).filter(({ action }) => action === "accept").length;
    }),
  ],
];
