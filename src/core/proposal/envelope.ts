import { nonBlank } from "../form/fields/hints.js";
import { readInstant } from "../form/typing/moment.js";
import { keyAsWords } from "../form/typing/words.js";
import { LIMITS, TooManyRowsError } from "../json/limits.js";
import { isObject, member, type Json, type JsonObject, type Path } from "../json/value.js";
import { InvalidProposal, type Diagnostic } from "./diagnostic.js";
import { essentialShapes, EXPECTED, looseWord, optionalShapes } from "./wire.js";
import type { Effect, Offer, Proposal, ProposalType } from "./wire.js";

export const RISKS = ["low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

/** All that a proposal says apart from its values. */
export interface Envelope {
  type: ProposalType;
  /** Absent when it cannot be read. */
  approvalId?: string;
  tool: string;
  /** Empty when neither a title nor the tool can be read. */
  title: string;
  message?: string;
  source?: string;
  /** Absent means unrated. */
  risk?: Risk;
  /** The server's own word for a risk that is none of the four. */
  riskWord?: string;
  effect: Effect;
  /** Milliseconds since 1970. */
  expiresAt?: number;
  offers: Offer[];
  /** The address of a link, as the browser will open it. */
  url?: string;
}

const DEFAULT_OFFERS: Offer[] = ["approve", "reject", "reason"];

/** Reads what it can. A malformed optional key is reported and taken as absent. */
export function readEnvelope(raw: JsonObject, diagnostics: Diagnostic[]): Envelope {
  const optional: Partial<Proposal> = {};
  for (const key of Object.keys(optionalShapes) as (keyof typeof optionalShapes)[]) {
    if (raw[key] == null || (key === "url" && raw.proposalType !== "link.required")) continue;
    if (optionalShapes[key].safeParse(raw[key]).success)
      Object.assign(optional, { [key]: raw[key] });
    else {
      const message = `"${key}" is ignored: it must be ${EXPECTED[key]}.`;
      diagnostics.push({ code: "key-ignored", path: [key], message });
    }
  }
  const tool = nonBlank(raw.tool) ?? "";
  const riskWord = nonBlank(optional.risk);
  const risk = RISKS.find((one) => one === riskWord?.trim().toLowerCase());
  return {
    type: essentialShapes.proposalType.safeParse(raw.proposalType).data ?? "approval.required",
    approvalId: nonBlank(raw.approvalId),
    tool,
    title: nonBlank(optional.title) ?? (tool && keyAsWords(tool)),
    message: nonBlank(optional.message),
    source: nonBlank(optional.source),
    risk: risk ?? (riskWord === undefined ? undefined : "high"),
    riskWord: risk ? undefined : riskWord,
    effect: looseWord(optional.effect ?? "execute") as Effect,
    expiresAt: readInstant(optional.expiresAt ?? ""),
    offers: optional.offers ?? DEFAULT_OFFERS,
    url: webAddress(optional.url),
  };
}

/** The address if it is http or https. With `base`, a relative one will do. */
export function webAddress(text: string | undefined, base?: string): string | undefined {
  if (text === undefined) return undefined;
  try {
    const { protocol, href } = new URL(text, base);
    return protocol === "https:" || protocol === "http:" ? href : undefined;
  } catch {
    return undefined;
  }
}

export function checkEssentials(raw: JsonObject, envelope: Envelope): void {
  const count = (value: Json | undefined): number =>
    Array.isArray(value) ? value.length : isObject(value) ? Object.keys(value).length : 0;
  const properties = count(member(raw.form, "properties")) - count(raw.hidden);
  if (Math.max(count(raw.fields), properties) > LIMITS.rows) throw new TooManyRowsError();
  const refuse = (key: keyof typeof EXPECTED, below: Path = []): never => {
    const fault = raw[key] == null ? "is missing: it must be" : "must be";
    throw new InvalidProposal(
      "proposal-invalid",
      [key, ...below],
      `"${key}" ${fault} ${EXPECTED[key]}.`,
    );
  };
  for (const key of Object.keys(essentialShapes) as (keyof typeof essentialShapes)[]) {
    const issue = essentialShapes[key].safeParse(raw[key]).error?.issues[0];
    if (issue) refuse(key, issue.path as Path);
  }
  if (envelope.type === "link.required" && !envelope.url) refuse("url");
}
