import { nonBlank } from "../../core/form/fields/hints.js";
import { keyAsWords } from "../../core/form/typing/words.js";
import { member, type Json } from "../../core/json/value.js";

export const UNAVAILABLE = "tools.unavailable";
export const GUIDE = "portal.guide";

/** Which tools the agent lacks just now. */
export interface Unavailable {
  tools: string[];
  message?: string;
}

/** Where to do something in the portal. */
export interface Guide {
  title?: string;
  menuPath: string[];
  buttons: string[];
  notes: string[];
  /** The host's own name for the screen. The widget only hands it to `onNavigate`. */
  route?: string;
}

function listAt(value: Json, key: string): Json[] {
  return [member(value, key) ?? []].flat();
}

function textsAt(value: Json, key: string): string[] {
  return listAt(value, key).flatMap((item) => nonBlank(item) ?? []);
}

export function readUnavailable(value: unknown): Unavailable | undefined {
  const tools = listAt(value as Json, "tools").flatMap((tool) => {
    const name = nonBlank(tool) ?? nonBlank(member(tool, "name"));
    return nonBlank(member(tool, "title")) ?? (name === undefined ? [] : keyAsWords(name));
  });
  const message = nonBlank(member(value as Json, "message"));
  return tools.length > 0 || message ? { tools: [...new Set(tools)], message } : undefined;
}

export function readGuide(value: unknown): Guide | undefined {
  const json = value as Json;
  const guide = {
    title: nonBlank(member(json, "title")),
    menuPath: textsAt(json, "menuPath"),
    buttons: textsAt(json, "buttons"),
    notes: textsAt(json, "notes"),
    route: nonBlank(member(json, "route")),
  };
  return Object.values(guide).some((part) => part?.length) ? guide : undefined;
}
