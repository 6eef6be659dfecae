import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** The control for each kind of JSON Schema property. */
export default { title: "Card/Controls", tags: ["autodocs"] } satisfies Meta;

export const Text = story("text");
export const Numbers = story("numbers");
export const Booleans = story("booleans");
export const OneChoice = story("choice");
export const SeveralChoices = story("choices");
export const DatesAndTimes = story("dates");
export const Secrets = story("secrets");
export const OptionalValues = story("optional");
export const NestedObject = story("object");
export const List = story("list");
export const ListOfObjects = story("listOfObjects");
export const FreeKeys = story("map");
export const Union = story("union");
export const FreeJson = story("json");
