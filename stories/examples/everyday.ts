import type { Proposal } from "approval-card-kit/core";
import { formProposal, titled, type Example } from "./example.js";

export const galleryUpload: Proposal = {
  proposalType: "approval.required",
  approvalId: "ap-gallery",
  tool: "uploadCollectionToHub",
  title: "Upload a collection",
  source: "Gallery assistant",
  risk: "low",
  arguments: { collectionId: "col-8841", hubId: "hub-17", note: null },
  fields: [
    { label: "Collection", value: "Harbour at dawn" },
    { label: "Photos", value: 24 },
    { label: "Upload to", value: "Global Gallery", name: "hubId" },
  ],
  form: {
    type: "object",
    properties: {
      hubId: {
        oneOf: titled({ "hub-17": "Global Gallery", "hub-23": "Team Space", "hub-31": "Archive" }),
      },
      note: { type: "string", title: "Note", maxLength: 200 },
      notifyFollowers: { type: "boolean", title: "Notify followers", default: false },
    },
    required: ["hubId"],
  },
};

export const cardLimit: Proposal = {
  proposalType: "approval.required",
  approvalId: "ap-limit",
  tool: "changeCardLimit",
  title: "Change a card limit",
  source: "Card assistant",
  risk: "high",
  arguments: { cardId: "crd-55102", purpose: "travel", until: "2031-03-31", dailyLimit: 800 },
  fields: [
    { label: "Card", value: "4111 1111 1111 1111", mask: "last4" },
    { label: "Daily limit", value: 800, name: "dailyLimit", previous: 500, unit: "USD" },
  ],
  form: {
    type: "object",
    properties: {
      dailyLimit: { type: "number", minimum: 0, maximum: 5000, multipleOf: 0.01 },
      until: { type: "string", format: "date", title: "Until" },
      purpose: {
        title: "Purpose",
        oneOf: titled({ travel: "Travel", purchase: "Large purchase", medical: "Medical costs" }),
      },
    },
    required: ["dailyLimit", "until", "purpose"],
  },
};

export const feeChange: Proposal = {
  proposalType: "approval.required",
  approvalId: "ap-fee",
  tool: "updateFee",
  title: "Change a fee",
  message: "The new fee applies to all 12,480 cards of this product.",
  source: "Pricing assistant",
  risk: "medium",
  effect: "maker-checker",
  arguments: { feeId: "fee-204", startsOn: "2031-04-01", waiveFirst: true, amount: 2.75 },
  fields: [
    { label: "Product", value: "Everyday Debit" },
    { label: "Fee", value: "ATM withdrawal abroad" },
    { label: "Amount", value: 2.75, name: "amount", previous: 2.25, unit: "EUR" },
  ],
  form: {
    type: "object",
    properties: {
      amount: { type: "number", minimum: 0, maximum: 50, multipleOf: 0.01 },
      startsOn: { type: "string", format: "date", title: "Starts on" },
      waiveFirst: { type: "boolean", title: "First one is free" },
    },
    required: ["amount", "startsOn", "waiveFirst"],
  },
};

export const wireTransfer = formProposal(
  {
    approvalId: "ap-wire",
    tool: "sendWireTransfer",
    title: "Send a wire transfer",
    message: "A wire transfer cannot be called back.",
    source: "Treasury assistant",
    risk: "critical",
    arguments: { payeeId: "pay-3391" },
    fields: [
      { label: "Payee", value: "Example Freight Ltd" },
      { label: "Account", value: "GB33 BUKB 2020 1555 5555 55", mask: "last4" },
    ],
  },
  {
    amount: [48250, { type: "number", exclusiveMinimum: 0, multipleOf: 0.01, "x-unit": "GBP" }],
    reference: ["Invoice 2031-0117", { type: "string", minLength: 1, maxLength: 35 }],
  },
);

export const customerNotice = formProposal(
  {
    approvalId: "ap-notice",
    tool: "draftCustomerNotice",
    title: "Draft a customer notice",
    source: "Service assistant",
    effect: "draft",
  },
  {
    subject: ["Your new card is on its way", { type: "string", minLength: 1, maxLength: 80 }],
    body: [
      "We posted your replacement card today. It should arrive within five working days.\n\nYour PIN stays the same.",
      { type: "string", title: "Message", maxLength: 2000 },
    ],
    channels: [
      ["email", "push"],
      {
        type: "array",
        title: "Send by",
        minItems: 1,
        uniqueItems: true,
        items: { oneOf: titled({ email: "Email", sms: "Text message", push: "App" }) },
      },
    ],
  },
);

export const freezeCard: Proposal = {
  proposalType: "approval.required",
  approvalId: "ap-freeze",
  tool: "freezeCard",
  title: "Freeze a card",
  source: "Card assistant",
  risk: "medium",
  arguments: { cardId: "crd-55102", reasonCode: 41 },
  fields: [
    { label: "Card", value: "4111 1111 1111 1111", mask: "last4" },
    { label: "Status", value: "Frozen", previous: "Active" },
    { label: "Reason", value: "Reported lost" },
  ],
};

export const everyday = {
  galleryUpload: {
    title: "Gallery upload",
    about: "Picking a name changes a hidden id. An optional field waits under its button.",
    proposal: galleryUpload,
  },
  cardLimit: {
    title: "Card limit",
    about: "A masked card number, and an amount beside today’s value.",
    proposal: cardLimit,
  },
  feeChange: {
    title: "Fee change",
    about: "The button says what it does: a second person has to approve.",
    proposal: feeChange,
  },
  wireTransfer: {
    title: "Wire transfer",
    about: "A critical request waits for a typed confirmation.",
    proposal: wireTransfer,
  },
  customerNotice: {
    title: "Customer notice",
    about: "Approving saves a draft, and sends nothing.",
    proposal: customerNotice,
  },
  freezeCard: {
    title: "Card freeze",
    about: "With no form, the card is read-only and can still be approved.",
    proposal: freezeCard,
    expects: { mode: "read-only" },
  },
} satisfies Record<string, Example<Proposal>>;
