import { readInterrupts, type Tools } from "approval-card-kit/ag-ui";
import { aiSdkApprovals } from "approval-card-kit/ai-sdk";
import { parseProposal } from "approval-card-kit/core";
import { createLangChainApprovals } from "approval-card-kit/langchain";
import { createOpenAiApprovals } from "approval-card-kit/openai-agents";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { showCard } from "../../support/card.tsx";
import { agUiPause, aiSdkPart, EDITABLE, langChainPause, openAiPause, PAYMENT } from "./samples.ts";

function fromAgUi(input: object, tools?: Tools, message?: string) {
  const { interrupts, messages } = agUiPause({ responseSchema: EDITABLE, message }, input);
  return readInterrupts(interrupts, messages, { tools }).proposals[0];
}

function fromRun(create: any, run: object, tools?: Tools) {
  const store = create(vi.fn(), { tools });
  store.show(run);
  return store.getSnapshot().proposals[0];
}

describe.each<[string, (input: object, tools?: Tools) => unknown]>([
  ["AG-UI", fromAgUi],
  [
    "AI SDK",
    (input, tools) => {
      const chat: any = { status: "ready", messages: [{ id: "m", parts: [aiSdkPart({ input })] }] };
      return aiSdkApprovals(chat, { tools, edits: true }).proposals[0];
    },
  ],
  [
    "LangChain",
    (input, tools) => fromRun(createLangChainApprovals, langChainPause([input]), tools),
  ],
  [
    "OpenAI",
    (input, tools) => fromRun(createOpenAiApprovals, openAiPause(JSON.stringify(input)), tools),
  ],
])("%s", (_, propose) => {
  test("every argument is shown, at any depth, whatever the schema lists", () => {
    const schema = { properties: { account: { properties: { name: { type: "string" } } } } };
    for (const tools of [undefined, { pay: { schema } }]) {
      const card = showCard(propose(PAYMENT, tools));
      for (const text of ["Ana", "40", "acct-7731", "Savings"])
        expect(card.visibleText()).toContain(text);
      expect(card.visibleText()).not.toContain("requires approval");
      expect(card.diagnostics).toEqual([]);
      card.unmount();
    }
  });

  test("one set of settings gives the schema, labels, hidden keys and risk", () => {
    const schema = z.object({ payee: z.string(), amount: z.number().meta({ "x-unit": "USD" }) });
    const pay = { schema, labels: { payee: "Pay to" }, hidden: [["account", "id"]], risk: "high" };
    const card = showCard(propose(PAYMENT, { pay }));
    expect(card.everything()).not.toContain("acct-7731");
    expect(card.visibleText()).toMatch(/High risk[^]*Pay to[^]*(USD|\$)[^]*Savings/);
    expect(card.approve()).toEqual(PAYMENT);
  });

  test("a schema that cannot be read gives a read-only card with a notice", () => {
    const card = showCard(propose(PAYMENT, { pay: { schema: "{", hidden: ["account"] } }));
    expect(card.diagnostics.map(({ code }) => code)).toEqual(["form-invalid"]);
    expect(card.everything()).not.toContain("acct-7731");
    expect(card.approve()).toEqual(PAYMENT);
  });
});

test.each([
  ["a dump of the arguments", `Run with ${JSON.stringify(PAYMENT)}?`, {}],
  ["Python's dump", "Run with {'payee': 'Ana', 'amount': 40, 'account': {}}", {}],
  ["a hidden value", "Pay from acct-7731?", { hidden: [["account", "id"]] }],
  [
    "a masked value",
    "Pay Ana?",
    { schema: { properties: { payee: { type: "string", "x-mask": "last4" } } } },
  ],
  [
    "a secret",
    "Pay Ana?",
    { schema: { properties: { payee: { type: "string", writeOnly: true } } } },
  ],
])("a description with %s is left out", (_, message, pay) => {
  expect(parseProposal(fromAgUi(PAYMENT, { pay }, message)).message).toBeUndefined();
});

test("any other description is shown", () => {
  const proposal = fromAgUi(PAYMENT, { pay: { hidden: ["account"] } }, "Pay Ana?");
  expect(parseProposal(proposal).message).toBe("Pay Ana?");
});

test.each([
  ["a list", [{ id: "acct-7731" }]],
  ["JSON text", '{"id":"acct-7731"}'],
])(
  "a description that quotes a hidden value is left out when its object came as %s",
  (_, account) => {
    const pay = { hidden: [["account", "id"]] };
    const proposal = fromAgUi({ ...PAYMENT, account }, { pay }, "Pay from acct-7731?");
    expect(parseProposal(proposal).message).toBeUndefined();
  },
);
