import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** Awkward content, and the proposal types that ask a question or open a link. */
export default { title: "Card/Content", tags: ["autodocs"] } satisfies Meta;

export const DisguisedText = story("disguised");
export const LongContent = story("longContent");
export const VeryLongText = story("veryLongText");
export const NoArguments = story("noDetails");
export const Question = story("question");
export const Link = story("link");
export const DoubtfulLink = story("doubtfulLink");
