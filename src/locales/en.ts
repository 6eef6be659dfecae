import { cardEnglish, type CardMessages } from "./card/en.js";

export const en: CardMessages = { language: "en", ...cardEnglish };
export default en;
