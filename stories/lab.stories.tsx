import type { Meta, StoryObj } from "@storybook/react-vite";
import { useArgs } from "storybook/preview-api";
import { breakages } from "./examples/breakages.js";
import { replies } from "./examples.js";
import { Lab, type Setup } from "./lab/lab.js";
import { starts } from "./lab/payload.js";

export default {
  title: "Lab",
  args: { start: "cardLimit", breakage: "none", reply: "completed" },
  // Storybook drops an arg from a link unless it is among these options.
  argTypes: {
    start: { control: "select", options: Object.keys(starts) },
    breakage: { control: "select", options: ["none", ...Object.keys(breakages)] },
    reply: { control: "select", options: Object.keys(replies) },
  },
  parameters: { width: "full" },
} satisfies Meta<Setup>;

export const MismatchLab: StoryObj<Setup> = {
  render: function Render(_, { globals }) {
    const [setup, update] = useArgs<Setup>();
    return <Lab setup={setup} globals={globals} onChange={update} />;
  },
};
