import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** Each value of `data-state`. The wording claims only what the server said. */
export default { title: "Card/States", tags: ["autodocs"] } satisfies Meta;

export const Pending = story("pending");
export const Held = story("held");
export const Submitting = story("submitting");
export const Approved = story("approved");
export const Rejected = story("rejected");
export const Dismissed = story("dismissed");
export const Completed = story("completed");
export const Drafted = story("drafted");
export const AwaitingChecker = story("awaitingChecker");
export const Declined = story("declined");
export const Refused = story("refused");
export const Unknown = story("unknown");
export const Expired = story("expired");
export const Withdrawn = story("withdrawn");
