import { interruptFor } from "approval-card-kit/ag-ui";
import { createProposal, writeJson } from "approval-card-kit/core";
import { PROPOSAL_META_KEY } from "approval-card-kit/mcp";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, runs } from "../properties/arbitraries.ts";
import { drivers } from "./drive.ts";
import * as samples from "./samples.ts";

const { PAYMENT, PAYMENT_SCHEMA, QUESTION } = samples;
const proposal = createProposal({ approvalId: "ap-1", tool: "pay", arguments: PAYMENT });
const result = {
  content: [{ type: "text", text: writeJson(proposal) }],
  structuredContent: proposal,
};
const results = [{ role: "tool", toolCallId: "c1", content: '{"status":"drafted"}' }];
const decisionSchema = {
  oneOf: [
    { properties: { type: { const: "approve" } } },
    {
      properties: {
        type: { const: "edit" },
        edited_action: { properties: { args: PAYMENT_SCHEMA } },
      },
    },
  ],
};
const perCall = { type: "tool_approval", tool_call_id: "c0", name: "pay", args: PAYMENT };
const resumed = {
  messages: [{ kwargs: { tool_call_id: "c0", status: "success", content: "sent" } }],
  newItems: [
    {
      type: "tool_call_output_item",
      executionStatus: "executed",
      rawItem: { callId: "c0", output: result.content },
    },
  ],
};

const SEEDS: Record<string, object[]> = {
  "AG-UI": [
    {
      ...samples.agUiPause({
        responseSchema: { anyOf: [samples.EDITABLE] },
        expiresAt: "2999-01-01",
      }),
      results,
    },
    { ...samples.agUiPause({ responseSchema: PAYMENT_SCHEMA, message: "Pay?" }), results },
    { interrupts: [{ ...interruptFor(proposal, "c1"), metadata: { proposal } }], results },
  ],
  "AI SDK": [
    {
      parts: [
        samples.aiSdkPart(
          { toolMetadata: { form: PAYMENT_SCHEMA } },
          { inputSchemaInput: PAYMENT },
        ),
      ],
    },
    {
      parts: [samples.aiSdkPart({ state: "output-available", output: result }, { approved: true })],
    },
  ],
  LangChain: [
    { paused: samples.langChainPause([PAYMENT, PAYMENT]), resumed },
    { paused: samples.langChainPause([PAYMENT], ["respond"]), resumed },
    {
      paused: { __interrupt__: [{ id: "i1", value: perCall, response_schema: decisionSchema }] },
      resumed,
    },
  ],
  "OpenAI Agents": [{ paused: samples.openAiPause(samples.LONG_ID, "{}"), resumed }],
  MCP: [
    { request: { params: QUESTION }, result },
    { request: { params: { mode: "url", message: "Go", url: "https://example.com" } }, result },
    {
      request: {
        params: { requestedSchema: PAYMENT_SCHEMA, _meta: { [PROPOSAL_META_KEY]: proposal } },
      },
    },
  ],
};

const shared = () =>
  [Object, Array, Function].map(({ prototype }) => Object.getOwnPropertyNames(prototype));

test.each(Object.keys(SEEDS))("%s survives mutated payloads, and changes none", async (name) => {
  const before = shared();
  const property = fc.asyncProperty(mutated(fc.constantFrom(...SEEDS[name]!)), async (payload) => {
    const text = JSON.stringify(payload);
    await drivers[name]!(payload);
    expect(JSON.stringify(payload)).toBe(text);
  });
  await fc.assert(property, { ...runs(300), timeout: 10_000 });
  expect(shared()).toEqual(before);
});

test.each(["__proto__", "constructor", "toString", "status"])(
  "%s is a name like any other",
  async (word) => {
    const before = shared();
    for (const [name, seeds] of Object.entries(SEEDS)) {
      for (const seed of seeds) {
        const text = JSON.stringify(seed).replace(
          /"(?:i1|c0|c1|a1|ap-1|pay|payee|account)"/g,
          `"${word}"`,
        );
        await drivers[name]!(JSON.parse(text));
      }
    }
    expect(shared()).toEqual(before);
  },
);
