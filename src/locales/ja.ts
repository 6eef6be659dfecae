import { cardJapanese } from "./card/ja.js";
import { chatJapanese } from "./chat/ja.js";
import type { Messages } from "./en.js";

/** Japanese, for the card and the chat. Model-written. */
export const ja: Messages = { ...cardJapanese, ...chatJapanese };
export default ja;
