import { addons, type State } from "storybook/manager-api";

addons.setConfig({
  layoutCustomisations: {
    // The lab has its own controls, and needs the room.
    showPanel: ({ storyId }: State, isShown: boolean) => isShown && !storyId?.startsWith("lab--"),
  },
});
