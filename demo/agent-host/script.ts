// What the scripted model says and calls. A real model replaces all of it.
import type { Change } from "approval-card-kit/core";
import { STARTERS } from "../starters.ts";
import { readObject } from "./model-view.ts";

export interface Call {
  tool: string;
  input: object;
}

type Match = Record<string, string | number>;

interface Result {
  matches?: Match[];
  actions?: { name: string }[];
  guide?: object | null;
}

/** Yields each tool call, gets its result back, and returns what to say. */
type Moves<Return = string> = Generator<Call, Return, Result>;

const REVIEW = "Please check the details on the card. Nothing happens until you decide.";
const HELP = `I am a script, not a language model. Try one of these:\n\n${[
  ...STARTERS,
  "Rename spring-campaign to summer-campaign",
  "Show the cards",
  "What are the fees?",
]
  .map((line) => `- ${line}`)
  .join("\n")}`;

/** Names come from records and from the user, and must not turn into Markdown. */
const plain = (value: unknown): string =>
  (typeof value === "string" ? value : JSON.stringify(value))
    .replace(/[\\`*_[\]<>|~]/g, "\\$&")
    .replace(/\s+/g, " ");

class Unclear extends Error {}

function* idOf(tool: string, name = ""): Moves<Match[string] | undefined> {
  const { matches = [] } = yield { tool, input: { name } };
  const exact = matches.filter((one) => (one.name ?? one.holder) === name);
  const [first, second] = exact.length > 0 ? exact : matches;
  if (!first) throw new Unclear(`I found nothing called “${plain(name)}”.`);
  if (second) throw new Unclear(`More than one record matches “${plain(name)}”.`);
  return first.id;
}

function* propose(tool: string, input: object): Moves {
  yield { tool, input };
  return REVIEW;
}

function* runRare(query: string, input: object): Moves<Result> {
  const { actions = [] } = yield { tool: "searchActions", input: { query } };
  const action = actions.find(({ name }) => name.toLowerCase().includes(query));
  if (!action) throw new Unclear("I found no such action. Your role may not allow it.");
  return yield { tool: "runAction", input: { action: action.name, arguments: input } };
}

function table({ matches = [] }: Result, columns: Record<string, string>): string {
  const keys = Object.keys(columns);
  const rows = matches.map((one) => keys.map((key) => plain(one[key] ?? "")));
  const lines = [Object.values(columns), keys.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function* answer(text: string): Moves {
  let found: RegExpExecArray | null;
  if (/^(where|how) /i.test(text)) {
    const { guide } = yield { tool: "findScreen", input: { query: text } };
    return guide ? "That is the screen for it." : "I found no screen for that.";
  }
  if ((found = /\bupload (?:the )?(?:kollex )?(.+?) to (?:the )?(.+?)(?: hub)?$/i.exec(text))) {
    const kollexId = yield* idOf("findKollexes", found[1]);
    const hubId = yield* idOf("findHubs", found[2]);
    return yield* propose("uploadKollexToHub", { kollexId, hubId, note: null });
  }
  found =
    /(?:limit (?:of|on|for)|^(?:set|raise|lower|change)(?! the )) (.+?)(?:['’]s)?(?: card)?(?: limit)? to \$?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)$/i.exec(
      text,
    );
  if (found) {
    const cardId = yield* idOf("findCards", found[1]);
    const limit = Number(found[2]?.replaceAll(",", ""));
    return yield* propose("setCardLimit", { cardId, limit, reason: null });
  }
  if ((found = /\border an? (?:new )?(?:(credit|prepaid) )?card for (.+)/i.exec(text))) {
    const type = found[1]?.toLowerCase() ?? "credit";
    return yield* propose("orderCard", { holder: found[2], type });
  }
  if ((found = /\bfreeze (.+?)(?:['’]s)? card/i.exec(text))) {
    yield* runRare("freeze", { cardId: yield* idOf("findCards", found[1]) });
    return REVIEW;
  }
  if ((found = /\brename (.+?) to (.+)/i.exec(text))) {
    yield* runRare("rename", { kollexId: yield* idOf("findKollexes", found[1]), name: found[2] });
    return REVIEW;
  }
  if (/\bfees?\b/i.test(text)) {
    return table(yield* runRare("fee", {}), { service: "Service", fee: "Fee (USD)" });
  }
  if (/\b(show|list)\b.*\bcards\b/i.test(text)) {
    const cards = yield { tool: "findCards", input: { name: "" } };
    return table(cards, { holder: "Holder", type: "Type", limit: "Limit (USD)" });
  }
  return HELP;
}

const NEWS: Record<string, string> = {
  completed: "That is done.",
  drafted: "The draft is saved. Submit it under **Drafts**.",
  "awaiting-checker": "It now waits for a checker.",
  declined: "The checker declined it.",
  rejected: "Understood. Nothing was changed.",
  refused: "The server refused it.",
  expired: "That request expired.",
  withdrawn: "That request was withdrawn.",
};

function comment({ status, changes = [] }: { status: string; changes?: Change[] }): string {
  const edits = changes.map(
    ({ path, to }) => `${plain(path.join(" "))} to ${plain(to ?? "nothing")}`,
  );
  const news = NEWS[status] ?? "I cannot tell whether that went through. Use Check on the card.";
  return edits.length > 0 ? `${news} You changed ${edits.join(" and ")}.` : news;
}

export function* script(text: string): Moves {
  if (readObject(text)?.type === "approval.outcome") return comment(JSON.parse(text));
  if (text.length > 200) return HELP;
  try {
    return yield* answer(text.trim().replace(/[.!?]$/, ""));
  } catch (error) {
    if (error instanceof Unclear) return error.message;
    throw error;
  }
}
