import * as z from "zod";
import { linkTo, SCREENS } from "../menu.ts";
import { createSearch } from "./search.ts";
import { defineTool, type Tool } from "./tool.ts";
import { findCards, freezeCard, listFees, orderCard, setCardLimit } from "./tools/cards.ts";
import { findHubs, findKollexes, renameKollex, uploadKollexToHub } from "./tools/galleries.ts";

/** One MCP endpoint. Rare actions are not listed: they sit behind a search tool and a run tool. */
export interface Endpoint {
  tools: Tool[];
  rare?: Tool[];
}

const searchScreens = createSearch(SCREENS, ([, { title, summary, buttons = {} }]) =>
  [title, summary, ...Object.values(buttons)].join(" "),
);

const findScreen = defineTool({
  name: "findScreen",
  title: "Find a screen",
  description: "Says where in the portal something is done. The user is shown the answer.",
  tier: "reference",
  role: "viewer",
  input: z.strictObject({ query: z.string().max(500) }),
  read({ query }) {
    const [match] = searchScreens(query);
    if (!match) return { guide: null };
    const [id, { group, title, buttons = {}, note }] = match;
    const place = { title, menuPath: [group, title], route: linkTo(id) };
    return { guide: { ...place, buttons: Object.values(buttons), notes: note ? [note] : [] } };
  },
});

/** To the agent host each is a server of its own, which can be down while the others are up. */
export const ENDPOINTS = new Map<string, Endpoint>([
  ["galleries", { tools: [findKollexes, findHubs, uploadKollexToHub] }],
  ["cards", { tools: [findCards, setCardLimit, orderCard] }],
  ["general", { tools: [findScreen], rare: [renameKollex, freezeCard, listFees] }],
]);
