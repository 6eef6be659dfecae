import { cardBangla } from "./card/bn.js";
import { chatBangla } from "./chat/bn.js";
import type { Messages } from "./en.js";

/** Bangla, for the card and the chat. Model-written. */
export const bn: Messages = { ...cardBangla, ...chatBangla };
export default bn;
