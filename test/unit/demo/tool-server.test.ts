// @vitest-environment node
import { parseProposal } from "approval-card-kit/core";
import { describe, expect, test, vi } from "vitest";
import { SCREENS } from "../../../demo/menu.ts";
import { PEOPLE } from "../../../demo/people.ts";
import { Refusal } from "../../../demo/tool-server/refusal.ts";
import { findHubs, uploadKollexToHub } from "../../../demo/tool-server/tools/galleries.ts";
import { approval, openBank, UPLOAD } from "./bank.ts";

const only = (...tools: any[]) => new Map([["galleries", { tools }]]);
const limitOf = async (user: any, at = 0) => (await user.overview()).cards[at].limit;

async function sendToChecker(user: any, limit: number) {
  const first = await user.call("cards", "setCardLimit", { cardId: "cd-301", limit: 800 });
  expect(await user.decide(approval(first, { limit }))).toMatchObject({
    status: "awaiting-checker",
  });
  return { first, second: JSON.parse((await user.overview()).inbox[0].proposal) };
}

describe("policy", () => {
  test.each([
    {},
    { "x-user-id": "mina" },
    { "x-tenant-id": "demo-bank" },
    { "x-tenant-id": "other-bank", "x-user-id": "mina" },
  ])("a call with the headers %j is refused", async (headers) => {
    const { handler } = openBank();
    for (const path of ["galleries/mcp", "galleries/decisions", "portal/overview"]) {
      const request = new Request(`http://127.0.0.1/${path}`, { method: "POST", headers } as any);
      expect((await handler(request)).status).toBe(401);
    }
  });

  test("the list is filtered by role, and an unlisted tool is still refused", async () => {
    const { mina, vera } = openBank();
    expect(await mina.list("galleries")).toEqual(["findKollexes", "findHubs", "uploadKollexToHub"]);
    expect(await vera.list("galleries")).toEqual(["findKollexes", "findHubs"]);
    expect(await vera.call("galleries", "uploadKollexToHub", UPLOAD)).toEqual({
      error: "This needs the maker role.",
    });
    expect((await vera.overview()).audit).toMatchObject([{ user: "vera", event: "refused" }]);
  });

  test("a role that is lost after the proposal stops the write", async () => {
    const { mina } = openBank();
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    vi.spyOn(PEOPLE[0]!, "roles", "get").mockReturnValue(["viewer"]);
    expect(await mina.decide(approval(proposal))).toMatchObject({ status: "refused" });
    expect((await mina.overview()).uploads).toHaveLength(1);
  });

  test("a tool with no tier is neither listed nor run", async () => {
    const { mina } = openBank(only({ ...findHubs, tier: undefined }));
    expect(await mina.list("galleries")).toEqual([]);
    expect((await mina.call("galleries", "findHubs", { name: "" })).error).toMatch(/no tier/);
  });

  test("no argument reaches another tenant", async () => {
    const { omar } = openBank();
    const named = await omar.call("galleries", "findHubs", { name: "", tenant: "demo-bank" });
    expect(named.error).toMatch(/Unrecognized key: "tenant"/);
    expect((await omar.call("galleries", "findHubs", { name: "" })).matches).toHaveLength(1);
    expect((await omar.call("galleries", "uploadKollexToHub", UPLOAD)).error).toMatch(/no such/);
  });

  test("rare actions are found by role, and keep their own tier and card", async () => {
    const { mina, vera } = openBank();
    expect(await mina.list("general")).toEqual(["findScreen", "searchActions", "runAction"]);
    const search = { query: "freeze a stolen card" };
    expect((await mina.call("general", "searchActions", search)).actions).toMatchObject([
      { name: "freezeCard", tier: "write" },
    ]);
    expect((await vera.call("general", "searchActions", search)).actions).toEqual([]);

    const freeze = { action: "freezeCard", arguments: { cardId: "cd-301" } };
    expect((await vera.call("general", "runAction", freeze)).error).toMatch(/maker role/);
    expect((await mina.call("general", "freezeCard", freeze.arguments)).error).toMatch(/no such/);
    const proposal = await mina.call("general", "runAction", freeze);
    expect(proposal).toMatchObject({ tool: "runAction", title: "Freeze a card", risk: "critical" });
    expect((await mina.overview()).cards[0].frozen).toBeUndefined();
    const fees = await vera.call("general", "runAction", { action: "listFees", arguments: {} });
    expect(fees.matches).toHaveLength(2);
  });

  test("the screen finder finds each screen of the menu, and invents none", async () => {
    const { vera } = openBank();
    const find = async (query: string) =>
      (await vera.call("general", "findScreen", { query })).guide;
    for (const [id, { title, group }] of SCREENS) {
      expect(await find(`Where is the ${title} screen?`)).toMatchObject({
        menuPath: [group, title],
        route: `#${id}`,
      });
    }
    expect(await find("Where can I buy lunch?")).toBeNull();
  });
});

describe("proposals", () => {
  test("the form fits the type of record, and draws with no fallback", async () => {
    const { mina } = openBank();
    const credit = await mina.call("cards", "setCardLimit", { cardId: "cd-301", limit: 800 });
    const prepaid = await mina.call("cards", "setCardLimit", { cardId: "cd-302", limit: 800 });
    expect(credit.form.properties).toMatchObject({ limit: { maximum: 20_000 }, cashLimit: {} });
    expect(prepaid.form.properties.limit.maximum).toBe(2000);
    expect(prepaid.form.properties).not.toHaveProperty("cashLimit");
    for (const proposal of [credit, prepaid]) {
      expect(parseProposal(proposal)).toMatchObject({ mode: "editable", diagnostics: [] });
    }
  });

  test("a rule that only the server knows comes back by its field, and can be put right", async () => {
    const { mina } = openBank();
    const proposal = await mina.call("cards", "setCardLimit", { cardId: "cd-301", limit: 800 });
    expect(await mina.decide(approval(proposal, { cashLimit: 900 }))).toMatchObject({
      status: "refused",
      fieldErrors: [{ path: ["cashLimit"] }],
    });
    expect((await mina.decide(approval(proposal, { cashLimit: 100 }))).code).toBe(200);
  });

  test("the monthly limit cannot go below the stored cash limit, whose change the checker sees", async () => {
    const { mina, chen } = openBank();
    const proposal = await mina.call("cards", "setCardLimit", { cardId: "cd-301", limit: 100 });
    expect((await mina.decide(approval(proposal))).code).toBe(422);
    await mina.decide(approval(proposal, { cashLimit: 50 }));
    const { fields } = JSON.parse((await chen.overview()).inbox[0].proposal);
    expect(fields).toContainEqual(expect.objectContaining({ value: 50, previous: 200 }));
  });
});

describe("decisions", () => {
  test("a replay is turned away with what really happened", async () => {
    const { mina } = openBank();
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    await mina.decide(approval(proposal, { note: "first" }));
    for (const again of [
      approval(proposal, { note: "second" }),
      { ...proposal, action: "reject" },
    ]) {
      expect(await mina.decide(again)).toMatchObject({
        code: 409,
        status: "completed",
        arguments: { note: "first" },
      });
    }
  });

  test("a rejection closes the request", async () => {
    const { mina } = openBank();
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    await mina.decide({ approvalId: proposal.approvalId, action: "reject" });
    expect(await mina.decide(approval(proposal))).toMatchObject({ code: 409, status: "rejected" });
    expect((await mina.overview()).uploads).toHaveLength(1);
  });

  test.each(["", "{", "null", "[]", '{"approvalId":1}', '{"approvalId":"a","action":"run"}'])(
    "the body %j is refused with its cause",
    async (body) => {
      const reply = await openBank().mina.request("/galleries/decisions", body);
      expect(reply).toMatchObject({
        code: 400,
        message: expect.stringMatching(/cannot be read\. ./),
      });
    },
  );

  test("after a check says pending, a decision that left earlier cannot run", async () => {
    const { mina } = openBank();
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    const earlier = { "x-received-at": String(Date.now() - 1) };
    expect(await mina.check(proposal)).toMatchObject({ status: "pending" });
    expect(await mina.decide(approval(proposal), earlier)).toMatchObject({ status: "refused" });
    expect(await mina.decide(approval(proposal))).toMatchObject({ status: "completed" });
  });

  test("another user's check learns nothing, and does not claim that nothing ran", async () => {
    const { mina, chen } = openBank();
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    expect(await chen.check(proposal)).toMatchObject({ code: 404, status: "unknown" });
  });

  test.each([
    [new Refusal("No."), "refused"],
    [new Error("The disk is full."), "pending"],
  ])("a write that fails half way is rolled back (%s)", async (error, status) => {
    const write = (input: any, records: any) => {
      (uploadKollexToHub as any).write(input, records);
      throw error;
    };
    const { mina } = openBank(only({ ...uploadKollexToHub, write }));
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    await mina.decide(approval(proposal)).catch(() => {});
    expect(await mina.check(proposal)).toMatchObject({ status });
    expect((await mina.overview()).uploads).toHaveLength(1);
  });

  test("text is stored as it was typed", async () => {
    const { mina } = openBank();
    const note = `'); DROP TABLE records; --\u0000\n<b>한국어</b> \ud83d`;
    const proposal = await mina.call("galleries", "uploadKollexToHub", UPLOAD);
    await mina.decide(approval(proposal, { note }));
    expect((await mina.overview()).uploads[1].note).toBe(note);
  });
});

describe("maker and checker", () => {
  const INBOX = "/portal/inbox/decisions";

  test("only another user of the tenant, with the role, can check", async () => {
    const { mina, chen, vera, omar } = openBank();
    const { second } = await sendToChecker(chen, 750);
    expect(await chen.request(INBOX, approval(second))).toMatchObject({ code: 403 });
    for (const user of [mina, vera, omar]) {
      expect(await user.request(INBOX, approval(second))).toMatchObject({ code: 404 });
      expect((await user.overview()).inbox).toEqual([]);
    }
    expect(await limitOf(mina)).toBe(500);
  });

  test("a checker cannot edit, and cannot decide by the agent's route", async () => {
    const { mina, chen } = openBank();
    const { first, second } = await sendToChecker(mina, 750);
    expect(await chen.request(INBOX, approval(second, { limit: 9000 }))).toMatchObject({
      fieldErrors: [{ code: "not-editable" }],
    });
    for (const path of ["/cards/decisions", "/cards/inbox/decisions"]) {
      expect(await chen.request(path, approval(second))).toMatchObject({ code: 404 });
    }
    expect(await limitOf(mina)).toBe(500);
    await chen.request(INBOX, approval(second));
    expect(await limitOf(mina)).toBe(750);
    expect(await mina.check(first)).toMatchObject({ status: "completed", decidedBy: "Chen" });
  });

  test("the maker hears that it was declined, and why", async () => {
    const { mina, chen } = openBank();
    const { first, second } = await sendToChecker(mina, 750);
    await chen.request(INBOX, {
      approvalId: second.approvalId,
      action: "reject",
      reason: "Too high",
    });
    expect(await mina.check(first)).toMatchObject({
      status: "declined",
      message: "Too high",
      arguments: { limit: 750 },
    });
  });

  test("a request whose 'from' value is out of date is refused", async () => {
    const { mina, chen } = openBank();
    const [one, other] = [await sendToChecker(mina, 600), await sendToChecker(mina, 700)];
    await chen.request(INBOX, approval(one.second));
    expect((await chen.request(INBOX, approval(other.second))).message).toMatch(/has changed/);
    expect(await limitOf(mina)).toBe(600);
  });

  test("a request that no checker decides expires for its maker too", async () => {
    const { mina, chen } = openBank();
    const { first, second } = await sendToChecker(mina, 750);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 8 * 86_400_000 });
    expect(await chen.request(INBOX, approval(second))).toMatchObject({ status: "expired" });
    expect(await mina.check(first)).toMatchObject({ status: "expired" });
  });
});
