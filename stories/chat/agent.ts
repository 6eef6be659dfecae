import { readOutcomeReport, type ChatEvent, type Transport } from "approval-card-kit/chat";
import { cardLimit } from "../examples/everyday.js";

export type Step = ChatEvent | Error | "hang";

let serial = 0;
export const finished: ChatEvent = { type: "RUN_FINISHED" };

export function say(text: string): ChatEvent[] {
  const messageId = `message-${++serial}`;
  return text.split(/(?<=\s)/).map((delta) => ({ type: "TEXT_MESSAGE_CHUNK", messageId, delta }));
}

export function call(
  name: string,
  result?: object,
  values = {},
  id = `call-${++serial}`,
): ChatEvent[] {
  const content = JSON.stringify(result);
  return [
    { type: "TOOL_CALL_START", toolCallId: id, toolCallName: name },
    { type: "TOOL_CALL_ARGS", toolCallId: id, delta: JSON.stringify(values) },
    { type: "TOOL_CALL_END", toolCallId: id },
    ...(result
      ? [{ type: "TOOL_CALL_RESULT", messageId: `${id}-result`, toolCallId: id, content }]
      : []),
  ];
}

export const report = () => [
  ...call("listCards", { count: 3 }),
  ...say(`You have **three cards**, and one is close to its limit.

| Card | Daily limit | Spent today |
| --- | --: | --: |
| Travel | $500.00 | $480.20 |
| Office | $2,000.00 | $35.00 |
| Fuel | $150.00 | $0.00 |

### What you can do

1. Raise the limit of the travel card.
2. Export the month with \`statement\`:

\`\`\`sh
portal statement --card travel --month 2031-03 --format csv
\`\`\`

> Limits reset at midnight. See the [card policy](https://example.com/policy).`),
];

export const proposal = () => [
  ...call("findCard", { found: 1 }),
  ...say("I have prepared the change. Please check it."),
  ...call(cardLimit.tool, { ...cardLimit, approvalId: `ap-${++serial}` }),
];

export function interrupts(): ChatEvent[] {
  const properties = { to: { type: "string", format: "email" }, subject: { type: "string" } };
  const responseSchema = {
    type: "object",
    properties: { approved: { type: "boolean" }, editedArgs: { type: "object", properties } },
  };
  const asked = ["finance", "audit"].map((team) => ({ team, id: `call-${++serial}` }));
  return [
    ...asked.flatMap(({ team, id }) =>
      call(
        team === "audit" ? "sendCopy" : "sendEmail",
        undefined,
        { to: `${team}@example.com`, subject: "March statement" },
        id,
      ),
    ),
    {
      ...finished,
      outcome: {
        type: "interrupt",
        interrupts: asked.map(({ id }) => ({
          id,
          reason: "tool_call",
          toolCallId: id,
          responseSchema,
        })),
      },
    },
  ];
}

export const guide = () => [
  ...say("That is done in the portal itself."),
  {
    type: "CUSTOM",
    name: "portal.guide",
    value: {
      title: "Replace a lost card",
      menuPath: ["Cards", "Issued cards", "Replacements"],
      buttons: ["New request", "Submit"],
      notes: ["A second person has to approve the request."],
      route: "/cards/replacements",
    },
  },
];

export const STARTERS = {
  "Show my cards": report,
  "Raise the travel card’s limit": proposal,
  "Email the statement": interrupts,
  "Where do I replace a lost card?": guide,
};

/** A scripted agent. It answers a message with `steps`, or else as one of the starters. */
export function agent(steps?: () => Step[], pause = 0): Transport {
  return async function* ({ messages, resume = [] }) {
    const last = messages.at(-1);
    const status = last && readOutcomeReport(last)?.status;
    const answer = new Map(Object.entries(STARTERS)).get(String(last?.content)) ?? report;
    const sent = resume.filter(({ status: given }) => given === "resolved");
    let all: Step[] = (steps ?? answer)();
    if (status) all = say(`Noted: that request is now **${status}**.`);
    if (sent.length > 0) {
      all = sent.map(({ interruptId: toolCallId }) => {
        return {
          type: "TOOL_CALL_RESULT",
          messageId: `${toolCallId}-result`,
          toolCallId,
          content: "ok",
        };
      });
    }
    for (const step of [...all, finished]) {
      if (step instanceof Error) throw step;
      if (step === "hang") await new Promise(() => {});
      else yield step;
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
  };
}
