import type { Proposal } from "approval-card-kit/core";
import { formProposal, titled, type Example } from "./example.js";

const REGIONS = "AE AU BD BR CA CH DE EG ES FR GB ID IN JP KR MX MY NL SA SG TH US VN".split(" ");
const regionNames = new Intl.DisplayNames("en", { type: "region" });
const countries = REGIONS.map((code) => ({
  const: code,
  title: regionNames.of(code) ?? code,
})).sort((a, b) => a.title.localeCompare(b.title, "en"));

const about = (tool: string, title: string): Pick<Proposal, "approvalId" | "tool" | "title"> => ({
  approvalId: `ap-${tool}`,
  tool,
  title,
});

export const address = formProposal(about("updateAddress", "Update a delivery address"), {
  recipient: ["Example Freight Ltd", { type: "string", minLength: 1 }],
  address: [
    { street: "12 Harbour Road", city: "Busan", postcode: "48940", geocodeId: "geo-7731" },
    {
      type: "object",
      properties: {
        street: { type: "string", minLength: 1 },
        city: { type: "string", minLength: 1 },
        postcode: { type: "string", pattern: "^\\d{5}$" },
        floor: { type: "integer" },
      },
      required: ["street", "city", "postcode"],
    },
  ],
  signatureNeeded: [true, { type: "boolean" }],
});

export const feeTiers = formProposal(
  { ...about("setFeeTiers", "Set transfer fee tiers"), risk: "medium" },
  {
    tiers: [
      [
        { upTo: 1000, fee: 1.5 },
        { upTo: 25000, fee: 4 },
      ],
      {
        type: "array",
        title: "Tier",
        minItems: 1,
        items: {
          type: "object",
          properties: {
            upTo: { type: "number", minimum: 0, "x-unit": "USD" },
            fee: { type: "number", minimum: 0, "x-unit": "USD" },
          },
          required: ["upTo", "fee"],
        },
      },
    ],
  },
);

export const controls = {
  text: {
    title: "Text",
    about: "Short text, an email address, and long text that grows as it is typed.",
    proposal: formProposal(about("inviteReviewer", "Invite a reviewer"), {
      team: ["Card operations", { type: "string", minLength: 1, maxLength: 60 }],
      email: ["reviews@example.com", { type: "string", format: "email" }],
      welcome: [
        "Please look through the March fee schedule before Friday.\nThe changes are on pages 2 and 5.",
        { type: "string", maxLength: 1000, description: "Shown at the top of the invitation." },
      ],
    }),
  },
  numbers: {
    title: "Numbers",
    about: "Sent as text, so that a 64-bit id and the zero in 1500.50 come back as written.",
    proposal: `{
  "proposalType": "approval.required",
  "approvalId": "ap-postAdjustment",
  "tool": "postAdjustment",
  "title": "Post a ledger adjustment",
  "risk": "medium",
  "arguments": { "entry": 9007199254740993, "bin": 457173, "amount": 1500.50, "rate": 0.125 },
  "form": {
    "type": "object",
    "properties": {
      "entry": { "type": "integer", "title": "Ledger entry" },
      "bin": { "type": "integer", "title": "BIN", "minimum": 100000 },
      "amount": { "type": "number", "x-unit": "USD", "multipleOf": 0.01 },
      "rate": { "type": "number", "x-unit": "%", "minimum": 0, "maximum": 100 }
    },
    "required": ["entry", "bin", "amount", "rate"]
  }
}`,
  },
  booleans: {
    title: "Yes or no",
    about: "A value that is not set is neither yes nor no.",
    proposal: formProposal(
      about("setCardControls", "Set card controls"),
      {
        online: [true, { type: "boolean", title: "Online payments" }],
        abroad: [false, { type: "boolean", title: "Use abroad" }],
        contactless: [null, { type: ["boolean", "null"] }],
      },
      ["online", "abroad"],
    ),
  },
  choice: {
    title: "One choice",
    about: "Plain values, titled values, and a list long enough to get a search box.",
    proposal: formProposal(about("orderCard", "Order a replacement card"), {
      delivery: ["Courier", { enum: ["Post", "Courier", "Branch pickup"] }],
      design: ["d-02", { oneOf: titled({ "d-01": "Classic blue", "d-02": "Recycled slate" }) }],
      country: ["KR", { oneOf: countries }],
    }),
  },
  choices: {
    title: "Several choices",
    about: "A list of choices becomes checkboxes. A long one scrolls and can be searched.",
    proposal: formProposal(about("setTravelNotice", "Set a travel notice"), {
      allowed: [
        ["Shops", "Cash machines"],
        { type: "array", uniqueItems: true, items: { enum: ["Shops", "Cash machines", "Online"] } },
      ],
      countries: [["BD", "JP"], { type: "array", uniqueItems: true, items: { oneOf: countries } }],
    }),
  },
  dates: {
    title: "Dates and times",
    about: "A time keeps the offset that it came with. Nothing is converted.",
    proposal: formProposal(about("scheduleSettlement", "Schedule a settlement run"), {
      businessDay: ["2031-03-14", { type: "string", format: "date" }],
      cutOff: ["16:30:00+09:00", { type: "string", format: "time", title: "Cut-off" }],
      startsAt: ["2031-03-14T22:00:00+09:00", { type: "string", format: "date-time" }],
    }),
  },
  secrets: {
    title: "Secrets and masks",
    about: "A secret can be revealed. A masked number never reaches the page whole.",
    proposal: formProposal(
      { ...about("connectProcessor", "Connect a payment processor"), risk: "high" },
      {
        account: ["000123456789", { type: "string", "x-mask": "last4" }],
        apiKey: ["example-key-not-real", { type: "string", title: "API key", writeOnly: true }],
      },
    ),
  },
  optional: {
    title: "Optional and empty values",
    about: "An absent key, null and empty text each say what they are. A default is only a hint.",
    proposal: formProposal(
      about("openTicket", "Open a support ticket"),
      {
        summary: ["Card declined abroad", { type: "string", minLength: 1 }],
        team: ["Disputes", { type: "string" }],
        dueInDays: [null, { type: ["integer", "null"], minimum: 1 }],
        note: ["", { type: "string" }],
        priority: [undefined, { enum: ["Low", "Normal", "Urgent"], default: "Normal" }],
        callBackOn: [undefined, { type: "string", format: "date" }],
      },
      ["summary"],
    ),
    steps: [{ press: "show-optional" }],
  },
  object: {
    title: "Nested object",
    about: "A named group. The key that its schema does not list stays hidden.",
    proposal: address,
  },
  list: {
    title: "List",
    about: "Items can be added, moved and removed.",
    proposal: formProposal(about("shareStatement", "Share a monthly statement"), {
      recipients: [
        ["finance@example.com", "audit@example.com"],
        { type: "array", minItems: 1, items: { type: "string", format: "email" } },
      ],
    }),
  },
  listOfObjects: {
    title: "List of objects",
    about: "Each item is a numbered group.",
    proposal: feeTiers,
  },
  map: {
    title: "Map",
    about: "An object with free keys: the person can name a new entry.",
    proposal: formProposal(about("tagMerchant", "Tag a merchant"), {
      tags: [
        { region: "APAC", segment: "Travel" },
        { type: "object", additionalProperties: { type: "string" } },
      ],
    }),
    steps: [{ press: "add" }],
  },
  union: {
    title: "One of several shapes",
    about: "The picker chooses which fields apply.",
    proposal: formProposal(about("setPayoutMethod", "Set a payout method"), {
      payout: [
        { method: "bank", iban: "DE89 3704 0044 0532 0130 00" },
        {
          oneOf: [
            {
              type: "object",
              title: "Bank account",
              properties: { method: { const: "bank" }, iban: { type: "string", title: "IBAN" } },
              required: ["method", "iban"],
            },
            {
              type: "object",
              title: "Mobile wallet",
              properties: { method: { const: "wallet" }, phone: { type: "string" } },
              required: ["method", "phone"],
            },
          ],
        },
      ],
    }),
  },
  json: {
    title: "Free JSON",
    about: "A property that allows any value is edited as JSON.",
    proposal: formProposal(about("saveSearch", "Save a transaction search"), {
      name: ["Large payments abroad", { type: "string" }],
      filter: [{ amount: { over: 1000 }, abroad: true }, { description: "Any JSON value." }],
    }),
  },
} satisfies Record<string, Example>;
