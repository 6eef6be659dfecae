import { address, feeTiers } from "./controls.js";
import { cardLimit, customerNotice, feeChange, freezeCard } from "./everyday.js";
import { galleryUpload, wireTransfer } from "./everyday.js";
import type { Example, Step } from "./example.js";

const edit: Step = { fill: "Daily limit", text: "750" };
const approve: Step = { press: "approve" };

export const states = {
  pending: { title: "Pending", about: "Waiting for the person.", proposal: cardLimit },
  held: {
    title: "Held",
    about: "Decided, but waiting for the rest of its batch. It can be undone.",
    proposal: cardLimit,
    others: [freezeCard],
    host: "batch",
    steps: [approve],
    expects: { state: "held" },
  },
  submitting: {
    title: "Submitting",
    about: "Handed over, and not settled. After a minute it becomes unknown.",
    proposal: cardLimit,
    reply: "never",
    steps: [approve],
    expects: { state: "submitting" },
  },
  approved: {
    title: "Approved",
    about: "The server gave no outcome, so the card says what the person chose and no more.",
    proposal: cardLimit,
    reply: "none",
    steps: [approve],
    expects: { state: "approved" },
  },
  rejected: {
    title: "Rejected",
    about: "With the reason that the person gave.",
    proposal: cardLimit,
    steps: [{ reason: "The customer asked for next month." }, { press: "reject" }],
    expects: { state: "rejected" },
  },
  dismissed: {
    title: "Dismissed",
    about: "Closed without a yes or a no, where the protocol has that.",
    proposal: { ...galleryUpload, offers: ["approve", "reject", "dismiss"] },
    steps: [{ press: "dismiss" }],
    expects: { state: "dismissed" },
  },
  completed: {
    title: "Completed",
    about: "The server says that it ran. The receipt keeps the edit.",
    proposal: cardLimit,
    steps: [edit, approve],
    expects: { state: "completed" },
  },
  drafted: {
    title: "Drafted",
    about: "Saved, and still to be submitted.",
    proposal: customerNotice,
    steps: [approve],
    expects: { state: "drafted" },
  },
  awaitingChecker: {
    title: "Awaiting a checker",
    about: "Filed for a second person. Check status asks what they decided.",
    proposal: feeChange,
    steps: [approve],
    expects: { state: "awaiting-checker" },
  },
  declined: {
    title: "Declined",
    about: "The checker said no.",
    proposal: cardLimit,
    reply: "declined",
    steps: [approve],
    expects: { state: "declined" },
  },
  refused: {
    title: "Refused",
    about: "The server says that nothing was changed, and why.",
    proposal: cardLimit,
    reply: "refused",
    steps: [approve],
    expects: { state: "refused" },
  },
  unknown: {
    title: "Unknown",
    about: "The reply was lost. It may have happened, so nothing is sent again.",
    proposal: cardLimit,
    reply: "lost",
    steps: [approve],
    expects: { state: "unknown" },
  },
  expired: {
    title: "Expired",
    about: "The deadline passed before a decision.",
    proposal: cardLimit,
    expiresIn: -60,
    expects: { state: "expired" },
  },
  withdrawn: {
    title: "Withdrawn",
    about: "The request was taken back.",
    proposal: cardLimit,
    outcome: { status: "withdrawn" },
    expects: { state: "withdrawn" },
  },
} satisfies Record<string, Example>;

/** What a card goes through within a state. */
export const moments = {
  edited: {
    title: "Edited",
    about: "Each changed row shows old → new, and can be undone.",
    proposal: cardLimit,
    steps: [edit, { choose: "Purpose", option: "Large purchase" }],
  },
  errors: {
    title: "Errors",
    about: "Approve was pressed with two mistakes. Nothing was sent.",
    proposal: cardLimit,
    steps: [{ fill: "Daily limit", text: "9000" }, { fill: "Until", text: "" }, approve],
  },
  serverFieldError: {
    title: "Field error from the server",
    about: "The card is open again, with the edit kept.",
    proposal: cardLimit,
    reply: "fieldErrors",
    steps: [{ fill: "Daily limit", text: "4000" }, approve],
  },
  reopened: {
    title: "Open again after a check",
    about: "The outcome was unknown, and the server has now promised that it never ran.",
    proposal: cardLimit,
    reply: "lostRequest",
    steps: [approve, { press: "check" }],
  },
  givingReason: {
    title: "Giving a reason",
    about: "A reason for rejecting is optional.",
    proposal: galleryUpload,
    steps: [{ reason: "These photos are not licensed yet." }],
  },
  unconfirmed: {
    title: "Confirmation missing",
    about: "Approve was pressed on a critical request before the word was typed.",
    proposal: wireTransfer,
    steps: [approve],
  },
  expiring: {
    title: "About to expire",
    about: "A countdown appears in the last five minutes.",
    proposal: cardLimit,
    expiresIn: 290,
  },
  restored: {
    title: "Restored after a reload",
    about: "The server’s record says what ran, who decided and when.",
    proposal: feeChange,
    outcome: {
      status: "completed",
      arguments: { ...feeChange.arguments, amount: 2.5, startsOn: "2031-05-01" },
      reference: { label: "REQ-20418", url: "#request" },
      decidedBy: "Branch supervisor",
      decidedAt: "2031-03-14T10:42:00+09:00",
    },
    expects: { state: "completed" },
  },
  restoredAsProposed: {
    title: "Restored without its values",
    about: "The record does not say what ran, and the receipt admits it.",
    proposal: feeChange,
    outcome: { status: "completed" },
    expects: { state: "completed" },
  },
  nestedReceipt: {
    title: "Receipt with nested values",
    about: "A change deep in a group is marked where it is.",
    proposal: address,
    steps: [{ fill: "Street", text: "14 Harbour Road" }, { toggle: "Signature needed" }, approve],
    expects: { state: "completed" },
  },
  listReceipt: {
    title: "Receipt with a reordered list",
    about: "A change that no single line can show keeps the earlier list beside it.",
    proposal: feeTiers,
    steps: [{ press: "move-down" }, approve],
    expects: { state: "completed" },
  },
  viewOnly: {
    title: "For viewing",
    about: "With no onDecision, the card has no buttons and says so.",
    proposal: cardLimit,
    host: "view",
  },
} satisfies Record<string, Example>;
