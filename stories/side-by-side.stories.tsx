import type { Meta } from "@storybook/react-vite";
import { content, controls, everyday, fallbacks, moments, risks, states } from "./examples.js";
import { captioned, gallery } from "./support/story.js";

export default { title: "Card/Side by side" } satisfies Meta;

export const AllStates = gallery(captioned(states));
export const AllEditsAndReceipts = gallery(captioned(moments));
export const AllControls = gallery(captioned(controls));
export const AllDiagnostics = gallery(captioned(fallbacks));
export const AllRisksAndContent = gallery(captioned({ ...everyday, ...risks, ...content }));

const { edited } = moments;
const decided = { ...edited, steps: [...edited.steps, { press: "approve" }] };

/** The README's picture. */
export const BeforeAndAfter = gallery({
  "The person edits the proposal": { example: edited },
  "The server says that it ran": { example: decided },
});
