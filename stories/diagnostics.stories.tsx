import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** A fallback is never silent: the person gets a notice, and the host a coded diagnostic. */
export default { title: "Card/Diagnostics", tags: ["autodocs"] } satisfies Meta;

export const ProposalInvalid = story("proposalInvalid");
export const NotJson = story("notJson");
export const TooLarge = story("tooLarge");
export const NumberInexact = story("numberInexact");
export const NothingToShow = story("nothingToShow");
export const FormInvalid = story("formInvalid");
export const FormMismatch = story("formMismatch");
export const FieldUnsupported = story("fieldUnsupported");
export const ValueMismatch = story("valueMismatch");
export const RuleSkipped = story("ruleSkipped");
export const KeyIgnored = story("keyIgnored");
