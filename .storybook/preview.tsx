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
    controls: { disableSaveFromUI: true },
    // WCAG 2.2 added the rule on target size, which axe leaves off by default.
    a11y: { options: { rules: { "target-size": { enabled: true } } } },
    options: {
      storySort: {
        order: [
          "Start here",
          "Lab",
          "Themes",
          "Languages",
          "Card",
          [
            "Side by side",
            "ApprovalCard",
            "Everyday",
            "States",
            "Edits and receipts",
            "Modes",
            "Controls",
          ],
          "Queue",
          "Chat",
        ],
      },
    },
  },
};

export default preview;
