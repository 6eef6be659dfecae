import type { Proposal } from "approval-card-kit/core";
import { address } from "./controls.js";
import { cardLimit, customerNotice, freezeCard, galleryUpload } from "./everyday.js";
import { formProposal, type Example } from "./example.js";

/** The four rated risks are among the everyday examples. */
export const risks = {
  unrated: {
    title: "Not rated",
    about: "No risk was sent, which is not the same as low.",
    proposal: { ...galleryUpload, risk: undefined },
  },
  otherRisk: {
    title: "The server’s own word",
    about: "Shown as sent, and treated as high.",
    proposal: { ...freezeCard, risk: "Elevated" },
    expects: { mode: "read-only" },
  },
} satisfies Record<string, Example>;

const link: Proposal = {
  proposalType: "link.required",
  approvalId: "ap-link",
  tool: "connectAccounting",
  title: "Connect your accounting service",
  message: "Sign in there to let the assistant read your invoices.",
  source: "Invoice tools",
  arguments: {},
  url: "https://accounts.example.com/connect?request=7f3a91",
  offers: ["approve", "reject", "dismiss"],
};

const TERMS =
  "The cardholder may dispute a payment within sixty days of the statement on which it first appears. The bank credits the amount while it looks into the dispute, and takes it back if the payment proves to be sound. ";

export const content = {
  disguised: {
    title: "Disguised text",
    about: "A direction override makes an .exe look like a .pdf. It is marked, and sent unchanged.",
    proposal: formProposal(
      {
        approvalId: "ap-attach",
        tool: "attachFile",
        title: "Attach a file",
        risk: "medium",
        fields: [{ label: "Sender", value: "billing@exam\u200bple.com" }],
      },
      { fileName: ["invoice\u202efdp.exe", { type: "string" }] },
    ),
  },
  longContent: {
    title: "Long content",
    about: "Nothing is clipped without a button that shows the rest.",
    proposal: {
      ...freezeCard,
      title: "Publish the revised dispute terms for all consumer and small business cards",
      source: "Legal and compliance document assistant (staging)",
      fields: [
        { label: "Clause that replaces the present section 14", value: TERMS.repeat(5).trim() },
        { label: "Checksum", value: "9f86d081884c7d659a2feaa0c55ad015".repeat(2) },
      ],
    },
    expects: { mode: "read-only" },
  },
  veryLongText: {
    title: "Very long text",
    about: "It is shown as text, and becomes an input only on request.",
    proposal: formProposal(
      { approvalId: "ap-terms", tool: "saveTerms", title: "Save the dispute terms" },
      { terms: [TERMS.repeat(500).trim(), { type: "string" }] },
    ),
  },
  noDetails: {
    title: "No arguments",
    about: "The heading comes from the tool’s name.",
    proposal: {
      proposalType: "approval.required",
      approvalId: "ap-rates",
      tool: "refreshExchangeRates",
      risk: "low",
      arguments: {},
    },
    expects: { mode: "read-only" },
  },
  question: {
    title: "A question",
    about: "A tool asks for values that it does not have.",
    proposal: formProposal(
      {
        proposalType: "input.required",
        approvalId: "ap-question",
        tool: "bookCourier",
        title: "When should the courier come?",
        source: "Delivery tools",
        risk: undefined,
        offers: ["approve", "reject", "dismiss"],
      },
      {
        day: [undefined, { type: "string", format: "date" }],
        slot: [undefined, { enum: ["Morning", "Afternoon", "Evening"] }],
      },
    ),
  },
  link: {
    title: "A link",
    about: "The whole address is shown, and nothing is fetched before the person agrees.",
    proposal: link,
    expects: { mode: "read-only" },
  },
  doubtfulLink: {
    title: "A doubtful link",
    about: "A look-alike host, with no encryption.",
    proposal: { ...link, url: "http://accounts.ex\u0430mple.test/connect" },
    expects: { mode: "read-only" },
  },
} satisfies Record<string, Example>;

export const queues = {
  queue: {
    title: "Queue",
    about: "Approve all covers the routine cards, and leaves out the high-risk one.",
    proposal: galleryUpload,
    others: [address, cardLimit],
  },
  batch: {
    title: "Batch",
    about: "Decisions are held until the last one is made, then handed over together.",
    proposal: galleryUpload,
    others: [customerNotice],
    host: "batch",
    steps: [{ press: "reject" }],
    expects: { state: "held" },
  },
} satisfies Record<string, Example>;
