import type { Meta, StoryObj } from "@storybook/react-vite";
import { translated, type ExampleLanguage } from "./examples/translated.js";
import { examples } from "./examples.js";
import { Scenario } from "./support/scenario.js";
import { captioned, gallery } from "./support/story.js";

/** The toolbar's language applies to every other story. These also have the server's labels in it. */
export default { title: "Languages" } satisfies Meta;

function inLanguage(language: ExampleLanguage): StoryObj {
  return { ...gallery(captioned(translated(language))), globals: { language } };
}

export const English = inLanguage("en");
export const Korean = inLanguage("ko");
export const Japanese = inLanguage("ja");
export const Bangla = inLanguage("bn");
export const Arabic = inLanguage("ar");

const ownWords = { approveForChecker: "Request sign-off", riskMedium: "Needs review" };

/** A host's own strings, with German formats for numbers and dates. */
export const OwnWording: StoryObj = {
  render: () => <Scenario example={examples.feeChange} messages={ownWords} locale="de-DE" />,
  globals: { language: "en" },
};
