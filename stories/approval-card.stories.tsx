import type { Meta, StoryObj } from "@storybook/react-vite";
import { ApprovalCard, ApprovalProvider } from "approval-card-kit";
import { fn } from "storybook/test";
import { everyday, replies } from "./examples.js";

export default {
  title: "Card/ApprovalCard",
  component: ApprovalCard,
  tags: ["autodocs"],
  args: {
    proposal: everyday.cardLimit.proposal,
    onDecision: fn(replies.completed.answer),
    onDiagnostic: fn(),
  },
  argTypes: {
    proposal: { control: "object" },
    outcome: { control: "object" },
    messages: { control: false },
    components: { control: false },
  },
  // A card remembers its decision, so other props get a new record.
  render: (args) => (
    <ApprovalProvider key={JSON.stringify([args.proposal, args.outcome])}>
      <ApprovalCard {...args} />
    </ApprovalProvider>
  ),
  parameters: {
    docs: { source: { code: "<ApprovalCard proposal={responseText} onDecision={send} />" } },
  },
} satisfies Meta<typeof ApprovalCard>;

/** Change any prop under Controls. */
export const Playground: StoryObj<typeof ApprovalCard> = {};
