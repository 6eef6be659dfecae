import type { Meta, StoryObj } from "@storybook/react-vite";
import { ApprovalQueue } from "approval-card-kit";
import { fn } from "storybook/test";
import { everyday, replies } from "./examples.js";
import { story } from "./support/story.js";

export default {
  title: "Queue/ApprovalQueue",
  component: ApprovalQueue,
  tags: ["autodocs"],
  argTypes: { messages: { control: false }, components: { control: false } },
} satisfies Meta<typeof ApprovalQueue>;

/** Change any prop under Controls. */
export const Playground: StoryObj<typeof ApprovalQueue> = {
  args: {
    proposals: [everyday.galleryUpload.proposal, everyday.freezeCard.proposal],
    onDecision: fn(replies.completed.answer),
  },
  parameters: {
    docs: { source: { code: "<ApprovalQueue proposals={proposals} onDecision={send} />" } },
  },
};

export const MixedRisks = story("queue");
export const Batch = story("batch");
