import { cardEnglish, type CardMessages } from "./card/en.js";
import { chatEnglish, type ChatMessages } from "./chat/en.js";

/** Every string of one language. */
export type Messages = CardMessages & ChatMessages;

/** English, for the card and the chat. It is built in: import it to start a translation. */
export const en: Messages = { language: "en", direction: "ltr", ...cardEnglish, ...chatEnglish };
export default en;
