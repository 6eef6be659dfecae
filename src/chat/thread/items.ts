import type { Tools } from "../../adapters/shared/approvals.js";
import { textAt } from "../../adapters/shared/loose.js";
import { listIn } from "../../adapters/shared/maps.js";
import { tryReadJson } from "../../core/json/read.js";
import { member } from "../../core/json/value.js";
import { keyAsWords } from "../../core/form/typing/words.js";
import type { ActiveRun } from "./active-run.js";
import type { InterruptCards } from "./interrupt-cards.js";
import { GUIDE, readGuide } from "./notices.js";
import { isOutcomeReport } from "./outcome-report.js";
import { textOf } from "./read-messages.js";
import type { ResultCards } from "./result-cards.js";
import type { Call, Transcript } from "./transcript.js";
import type { ChatMessage } from "./wire.js";

const LONGEST_NAME = 200;
/** Results are looked at whenever the thread changes, and a longer one is data, not an error. */
const LONGEST_FAILURE = 5000;

export type ToolStatus = "running" | "done" | "failed" | "silent";

type Content =
  | { kind: "user" | "assistant"; message: ChatMessage; isStreaming: boolean }
  | { kind: "guide"; value: unknown }
  /** Neither the arguments nor the result is here, so neither can be drawn. */
  | { kind: "tool"; title: string; status: ToolStatus }
  | { kind: "proposal"; text: string; record: string }
  | { kind: "interrupts"; cards: InterruptCards };

/** One thing that the thread draws. It keeps its identity while it does not change. */
export type Item = Content & { key: string };

type Active = Pick<ActiveRun, "texts" | "calls">;

export interface Sources {
  transcript: Transcript;
  results: ResultCards;
  interruptions: InterruptCards[];
  active?: Active;
  tools?: Tools;
}

export function listItems(sources: Sources, before: readonly Item[]): Item[] {
  const { transcript, results, interruptions, active } = sources;
  const old = new Map(before.map((item) => [item.key, item]));
  const items = new Map<string, Item>();
  const repeats = new Map<string, number>();

  function add(id: string, content: Content): void {
    const name = `${content.kind} ${id}`;
    const count = repeats.get(name) ?? 0;
    repeats.set(name, count + 1);
    const item = { ...content, key: `${count} ${name}` };
    const known = old.get(item.key);
    const isSame =
      known && Object.entries(item).every(([key, value]) => known[key as "key"] === value);
    items.set(item.key, isSame ? known : item);
  }

  const placed = new Map<string | undefined, InterruptCards[]>();
  const asked = new Set<Call | undefined>();
  for (const cards of interruptions) {
    const calls = cards.calls();
    for (const call of calls) asked.add(call);
    // A snapshot can give every message a new id, but a call keeps its own.
    const place = [cards.afterMessageId, calls.at(-1)?.owner.id].find((id) => transcript.has(id));
    listIn(placed, place).push(cards);
  }
  function addCardsAfter(id: string | undefined): void {
    for (const cards of placed.get(id) ?? []) add(cards.ledger.name, { kind: "interrupts", cards });
    placed.delete(id);
  }

  for (const message of transcript.entries) {
    const { id, role, activityType, content } = message;
    const isSpoken = role === "assistant" || (role === "user" && !isOutcomeReport(message));
    if (isSpoken && textOf(message))
      add(id, { kind: role, message, isStreaming: active?.texts.has(id) ?? false });
    if (activityType === GUIDE && readGuide(content)) add(id, { kind: "guide", value: content });
    const proposals: Call[] = [];
    for (const call of transcript.callsOf(message)) {
      if (results.cardOf(call)) proposals.push(call);
      else if (!asked.has(call)) {
        const { name } = call.call.function;
        const title =
          textAt(sources.tools, name, "title") ?? keyAsWords(name.slice(0, LONGEST_NAME));
        add(call.call.id, { kind: "tool", title, status: statusOf(call, active) });
      }
    }
    addCardsAfter(id);
    for (const call of proposals) {
      const text = results.cardOf(call)?.text ?? "";
      add(call.call.id, { kind: "proposal", text, record: results.ledger.name });
    }
  }
  for (const id of placed.keys()) addCardsAfter(id);
  return [...items.values()];
}

function statusOf({ call, result }: Call, active?: Active): ToolStatus {
  if (result) return hasFailed(result) ? "failed" : "done";
  return active?.calls.has(call.id) ? "running" : "silent";
}

/** AG-UI's event for a result has no error flag, so hosts put one in the result. */
function hasFailed(result: ChatMessage): boolean {
  const text = textOf(result);
  const mayFail = text.length < LONGEST_FAILURE && /"(error|isError)"/.test(text);
  const json = mayFail ? tryReadJson(text) : undefined;
  return Boolean(result.error || member(json, "error") || member(json, "isError"));
}
