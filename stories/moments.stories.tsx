import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** What a card goes through within a state. */
export default { title: "Card/Edits and receipts", tags: ["autodocs"] } satisfies Meta;

export const Edited = story("edited");
export const Errors = story("errors");
export const ServerFieldError = story("serverFieldError");
export const Reopened = story("reopened");
export const GivingReason = story("givingReason");
export const Unconfirmed = story("unconfirmed");
export const Expiring = story("expiring");
export const Restored = story("restored");
export const RestoredAsProposed = story("restoredAsProposed");
export const NestedReceipt = story("nestedReceipt");
export const ListReceipt = story("listReceipt");
export const ViewOnly = story("viewOnly");
