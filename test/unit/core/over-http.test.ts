// @vitest-environment node
import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { ExactNumber, overHttp, type Decision } from "approval-card-kit/core";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../support/browser.js";

const decision: Decision = {
  approvalId: "ap/1",
  tool: "pay",
  action: "approve",
  arguments: { id: new ExactNumber("9007199254740993") },
  changes: [],
};

async function serve(handler: RequestListener) {
  const requests: string[] = [];
  const { url, close } = await listen(async (request, response) => {
    requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
    handler(request, response);
  });
  onTestFinished(close);
  return { url, requests };
}

test("posts the exact decision, and checks under the approval's id", async () => {
  const { url, requests } = await serve((_, response) => response.end('{"status":"COMPLETED"}'));
  const { onDecision, onCheck } = overHttp(`${url}/approvals/?tenant=a`);
  expect(await onDecision(decision)).toEqual({ status: "completed" });
  expect(await onCheck("ap/1")).toEqual({ status: "completed" });
  expect(requests).toEqual([
    expect.stringMatching(/^POST \/approvals\/\?tenant=a .*"id":9007199254740993/),
    "GET /approvals/ap%2F1?tenant=a",
  ]);
});

test.each([
  [401, "", { status: "refused", retryable: true }],
  [403, '{"status":403,"error":"Forbidden"}', { status: "refused", retryable: true }],
  [409, '{"status":"refused","message":"Used."}', { status: "refused", message: "Used." }],
  [200, "", { status: "unknown" }],
  [200, "<html>Sign in</html>", { status: "unknown" }],
  [200, '{"ok":true}', { status: "unknown" }],
  [502, "Bad gateway", { status: "unknown" }],
  [500, '{"status":500}', { status: "unknown" }],
])("a post answered by %i %j gives %j", async (code, body, outcome) => {
  const { url, requests } = await serve((_, response) => response.writeHead(code).end(body));
  expect(await overHttp(url).onDecision(decision)).toEqual(outcome);
  expect(requests).toHaveLength(1);
});

test.each([
  [401, ""],
  [404, ""],
  [503, '{"status":"pending"}'],
])("a check answered by %i %j learns nothing", async (code, body) => {
  const { url } = await serve((_, response) => response.writeHead(code).end(body));
  expect(await overHttp(url).onCheck("ap-1")).toEqual({ status: "unknown" });
});

test("a reply cut off in the middle is unknown", async () => {
  const { url } = await serve((_, response) => {
    response.writeHead(200, { "Content-Length": 99 }).write('{"status":', () => response.destroy());
  });
  expect(await overHttp(url).onDecision(decision)).toEqual({ status: "unknown" });
});
