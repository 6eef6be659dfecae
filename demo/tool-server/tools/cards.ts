import { randomInt, randomUUID } from "node:crypto";
import type { Entry } from "approval-card-kit/core";
import * as z from "zod";
import type { Records, RecordTypes } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { contains } from "../search.ts";
import { defineTool } from "../tool.ts";

type Card = RecordTypes["card"];

function activeCard(records: Records, id: string): Card {
  const card = records.get("card", id);
  if (card.frozen) throw new Refusal(`The card ending ${card.last4} is frozen.`);
  return card;
}

const namesOf = ({ holder, type, last4 }: Card): Entry[] => [
  { label: "Card holder", value: holder },
  { label: "Card", value: `${type === "credit" ? "Credit" : "Prepaid"}, ending ${last4}` },
];

export const findCards = defineTool({
  name: "findCards",
  title: "Find cards",
  description: "Finds payment cards, and gives their ids and limits.",
  tier: "record",
  role: "viewer",
  input: z.strictObject({
    name: z.string().max(200).describe("Part of the holder's name. Empty lists them all."),
  }),
  read: ({ name }, records) => ({
    matches: records.list("card").filter(({ holder }) => contains(holder, name)),
  }),
});

const dollars = (title: string, most = 1_000_000): z.ZodNumber =>
  z.number().min(0).max(most).multipleOf(0.01).meta({ title, "x-unit": "USD" });

const limitInput = z.strictObject({
  cardId: z.string(),
  limit: dollars("Monthly limit"),
  cashLimit: dollars("Cash limit").optional(),
  reason: z.string().max(200).nullish().meta({ title: "Note for the checker" }),
});

/** The tool's own schema, narrowed for the type of card. */
function limitSchema(card: Card): z.ZodObject {
  if (card.type === "prepaid") {
    return limitInput.omit({ cashLimit: true }).extend({ limit: dollars("Monthly limit", 2000) });
  }
  return limitInput
    .extend({ limit: dollars("Monthly limit", 20_000) })
    .refine(({ limit, cashLimit = card.cashLimit ?? 0 }) => cashLimit <= limit, {
      path: ["cashLimit"],
      message: "The cash limit cannot be above the monthly limit.",
    });
}

export const setCardLimit = defineTool({
  name: "setCardLimit",
  title: "Change a card limit",
  description: "Proposes a new monthly limit, in US dollars. A checker must approve it too.",
  tier: "write",
  effect: "maker-checker",
  risk: "high",
  role: "maker",
  input: limitInput,
  hidden: ["cardId"],
  review({ cardId, limit, cashLimit }, records) {
    const card = activeCard(records, cardId);
    if (card.type === "prepaid" && cashLimit !== undefined) {
      throw new Refusal("A prepaid card has no cash limit.");
    }
    const changes = [
      { label: "Monthly limit", name: "limit", value: limit, previous: card.limit },
      { label: "Cash limit", name: "cashLimit", value: cashLimit, previous: card.cashLimit },
    ].filter(({ value }) => value !== undefined);
    return { fields: [...namesOf(card), ...changes], schema: limitSchema(card) };
  },
  write({ cardId, limit, cashLimit }, records) {
    const card = records.get("card", cardId);
    records.put("card", { ...card, limit, cashLimit: cashLimit ?? card.cashLimit });
    return `The limit of the card ending ${card.last4} is changed.`;
  },
});

export const orderCard = defineTool({
  name: "orderCard",
  title: "Order a card",
  description: "Proposes a draft order for a new card. The user submits it in the portal.",
  tier: "write",
  effect: "draft",
  risk: "low",
  role: "maker",
  input: z.strictObject({
    holder: z.string().min(1).max(60).meta({ title: "Card holder" }),
    type: z.union([
      z.literal("credit").meta({ title: "Credit" }),
      z.literal("prepaid").meta({ title: "Prepaid" }),
    ]),
  }),
  hidden: [],
  review: () => ({ fields: [] }),
  write({ holder, type }, records) {
    const last4 = String(randomInt(1000, 10_000));
    // It starts at zero, because only a checker can grant a limit.
    records.put("card", { id: `cd-${randomUUID()}`, holder, type, last4, limit: 0 });
    return `The card ending ${last4} is ordered.`;
  },
});

export const freezeCard = defineTool({
  name: "freezeCard",
  title: "Freeze a card",
  description: "Blocks all payments on a card that is lost or stolen.",
  tier: "write",
  effect: "execute",
  risk: "critical",
  role: "maker",
  input: z.strictObject({ cardId: z.string() }),
  hidden: ["cardId"],
  review: ({ cardId }, records) => ({ fields: namesOf(activeCard(records, cardId)) }),
  write({ cardId }, records) {
    const card = records.get("card", cardId);
    records.put("card", { ...card, frozen: true });
    return `The card ending ${card.last4} is frozen.`;
  },
});

export const listFees = defineTool({
  name: "listFees",
  title: "List the fees",
  description: "Gives the published fees, in US dollars.",
  tier: "reference",
  role: "viewer",
  input: z.strictObject({}),
  read: () => ({
    matches: [
      { service: "Replacement card", fee: 10 },
      { service: "Cash withdrawal", fee: 2.5 },
    ],
  }),
});
