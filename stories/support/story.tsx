import type { StoryObj } from "@storybook/react-vite";
import { writeJson } from "approval-card-kit/core";
import { examples, type Example, type ExampleName } from "../examples.js";
import { Scenario, type ScenarioProps } from "./scenario.js";

const LONGEST_SOURCE = 10_000;

export function payloadText({ proposal }: Example): string {
  return typeof proposal === "string" ? proposal : writeJson(proposal, "  ");
}

/** The story of one example. "Show code" gives its payload. */
export function story(name: ExampleName): StoryObj {
  const example = examples[name];
  const payload = payloadText(example);
  const code = payload.length > LONGEST_SOURCE ? `${payload.slice(0, 1000)}\n…` : payload;
  return {
    render: () => <Scenario example={example} />,
    parameters: {
      example: name,
      controls: { disable: true },
      docs: { description: { story: example.about }, source: { code, language: "json" } },
    },
  };
}

/** A story of many cards side by side, each under its caption. */
export function gallery(cards: Record<string, ScenarioProps>): StoryObj {
  return {
    render: () => (
      <div className="gallery">
        {Object.entries(cards).map(([caption, props]) => (
          <figure key={caption}>
            <figcaption>{caption}</figcaption>
            <Scenario {...props} />
          </figure>
        ))}
      </div>
    ),
    parameters: {
      width: "full",
      controls: { disable: true },
      // A gallery shows one request many times over, so its name has to repeat.
      a11y: { options: { rules: { "landmark-unique": { enabled: false } } } },
    },
  };
}

/** A gallery's cards, from examples under their titles. */
export function captioned(group: Record<string, Example>): Record<string, ScenarioProps> {
  return Object.fromEntries(Object.values(group).map((example) => [example.title, { example }]));
}
