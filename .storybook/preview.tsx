import type { Preview } from "@storybook/react-vite";
import "approval-card-kit/styles.css";
import { Stage, toolbar } from "../stories/support/toolbar.js";
import "../stories/support/stage.css";

const preview: Preview = {
  globalTypes: toolbar,
  initialGlobals: { theme: "light", language: "en", direction: "auto", width: "column" },
  decorators: [
    (Story, { globals, parameters, id, viewMode }) => (
      <Stage key={id} globals={globals} width={parameters.width} isPage={viewMode === "story"}>
        <Story />
      </Stage>
    ),
  ],
  parameters: {
    layout: "fullscreen",
    options: {
      storySort: { order: ["Start here", "Card", "Queue", "Chat", "Themes", "Languages", "Lab"] },
    },
  },
};

export default preview;
