/** Requests that the scripted model understands. The page offers them as starter prompts. */
export const STARTERS = [
  "Upload upload-test to the Global Gallery hub",
  "Set the limit of Hana Sato's card to 800",
  "Order a prepaid card for Noor Rahman",
  "Freeze Jiho Park's card",
  "Where do I approve a limit change?",
];
