import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** Each value of `data-mode`: how much of the form the card could use. */
export default { title: "Card/Modes", tags: ["autodocs"] } satisfies Meta;

export const Editable = story("galleryUpload");
export const Partial = story("valueMismatch");
export const ReadOnly = story("formMismatch");
export const Invalid = story("proposalInvalid");
