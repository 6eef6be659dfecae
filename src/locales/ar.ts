import { cardArabic } from "./card/ar.js";
import { chatArabic } from "./chat/ar.js";
import type { Messages } from "./en.js";

/** Arabic, for the card and the chat. Model-written. */
export const ar: Messages = { ...cardArabic, ...chatArabic };
export default ar;
