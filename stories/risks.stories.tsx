import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** Risk is always written out, and never told by colour alone. */
export default { title: "Card/Risks", tags: ["autodocs"] } satisfies Meta;

export const Low = story("galleryUpload");
export const Medium = story("feeChange");
export const High = story("cardLimit");
export const Critical = story("wireTransfer");
export const Unrated = story("unrated");
export const OtherWord = story("otherRisk");
