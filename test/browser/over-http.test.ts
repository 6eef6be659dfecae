import { expect, test } from "vitest";
import { call, startScenes } from "./card-scene.js";

const open = startScenes();
const [one, two] = [call("One", {}, {}), call("Two", {}, {})];

test("each post carries the session cookie and the current CSRF token", async () => {
  let turn = 0;
  const { press, expectState, card } = await open({
    proposals: [one, two],
    answer({ headers }, response) {
      const isKnown = headers.cookie?.includes("session=s1") && headers["x-csrf"] === `t${turn}`;
      // The token of the second turn is lost on the way, so one post is stale.
      if (isKnown && ++turn === 1) return void response.end('{"status":"completed"}');
      response.writeHead(isKnown ? 200 : 403, { "Set-Cookie": `csrf=t${turn}` });
      response.end(isKnown ? '{"status":"completed"}' : "Forbidden");
    },
  });
  await press("One", "Approve");
  await expectState("One", "completed");
  await press("Two", "Approve");
  await card("Two").getByText("You can try again.").waitFor();
  await press("Two", "Approve");
  await expectState("Two", "completed");
});

test.each([200, 401])("a redirect to a login page that answers %i is unknown", async (code) => {
  const { press, expectState, posts } = await open({
    proposals: [one],
    answer({ url }, response) {
      if (url === "/login") response.writeHead(code).end("<h1>Sign in</h1>");
      else response.writeHead(302, { Location: "/login" }).end();
    },
  });
  await press("One", "Approve");
  await expectState("One", "unknown");
  expect(posts).toHaveLength(1);
});

test("a dropped reply is unknown until Check hears from the server", async () => {
  const { press, expectState, posts } = await open({
    proposals: [one],
    answer({ method }, response) {
      if (method === "GET") response.end('{"status":"completed"}');
      else response.write("{", () => response.destroy());
    },
  });
  await press("One", "Approve");
  await expectState("One", "unknown");
  await press("One", "Check status");
  await expectState("One", "completed");
  expect(posts).toHaveLength(1);
});
