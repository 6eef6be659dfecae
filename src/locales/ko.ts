import { cardKorean } from "./card/ko.js";
import { chatKorean } from "./chat/ko.js";
import type { Messages } from "./en.js";

/** Korean, for the card and the chat. Model-written. */
export const ko: Messages = { ...cardKorean, ...chatKorean };
export default ko;
