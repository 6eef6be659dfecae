import { content, queues, risks } from "./examples/content.js";
import { controls } from "./examples/controls.js";
import { everyday } from "./examples/everyday.js";
import type { Example } from "./examples/example.js";
import { fallbacks } from "./examples/fallbacks.js";
import { moments, states } from "./examples/states.js";

export type { Example, Step } from "./examples/example.js";
export { replies, usualReply, type Reply, type ReplyName } from "./examples/replies.js";
export { content, controls, everyday, fallbacks, moments, queues, risks, states };

const all = {
  ...everyday,
  ...states,
  ...moments,
  ...controls,
  ...fallbacks,
  ...risks,
  ...content,
  ...queues,
};

export type ExampleName = keyof typeof all;

/** The one list that stories, tests, docs and the sample page draw on. All of it is made up. */
export const examples: Record<ExampleName, Example> = all;
