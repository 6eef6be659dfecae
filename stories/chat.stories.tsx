import { Controls, Description, Primary, Title } from "@storybook/addon-docs/blocks";
import type { Meta, StoryObj } from "@storybook/react-vite";
import { ChatError, ChatWidget, type ChatWidgetProps } from "approval-card-kit/chat";
import { expect, fireEvent, fn, waitFor } from "storybook/test";
import {
  agent,
  call,
  guide,
  interrupts,
  proposal,
  report,
  say,
  STARTERS,
  type Step,
} from "./chat/agent.js";
import { cardLimit, galleryUpload } from "./examples/everyday.js";

export default {
  title: "Chat/ChatWidget",
  component: ChatWidget,
  tags: ["autodocs"],
  // One widget and its props: the launcher stories would pile up in a corner of the page.
  parameters: {
    docs: {
      page: () => (
        <>
          <Title />
          <Description />
          <Primary />
          <Controls />
        </>
      ),
    },
  },
  args: {
    transport: agent(undefined, 25),
    starters: Object.keys(STARTERS),
    onDecision: fn(() => ({ status: "completed" })),
    onNavigate: fn(),
  },
  argTypes: { messages: { control: false }, components: { control: false } },
} satisfies Meta<typeof ChatWidget>;

type Story = StoryObj<typeof ChatWidget>;

/** A step waits for an element, and presses it or types into it. Selectors hold in every language. */
type Act = [selector: string, does?: "press" | { types: string }];

function play(...acts: Act[]): Story["play"] {
  return async ({ canvasElement }) => {
    for (const [selector, does] of acts) {
      const find = (): Element | null => canvasElement.querySelector(selector);
      await waitFor(() => expect(find()).not.toBeNull(), { timeout: 10_000 });
      if (does === "press") await fireEvent.click(find()!);
      else if (does) {
        await fireEvent.input(find()!, { target: { value: does.types } });
        await fireEvent.keyDown(find()!, { key: "Enter" });
      }
    }
  };
}

const types = (text: string): Act => ['[data-status="idle"] [part="input"]', { types: text }];
const press = (action: string): Act => [`[data-action="${action}"]`, "press"];

function after(
  message: string,
  steps: (() => Step[]) | undefined,
  acts: Act[],
  args: ChatWidgetProps = {},
): Story {
  return { args: { transport: agent(steps), ...args }, play: play(types(message), ...acts) };
}

const RAISE = "Raise the travel card’s limit";
const waiting: Act = ['[data-state="pending"]'];

/** A scripted agent answers each starter. Change any prop under Controls. */
export const Playground: Story = {};

export const Markdown = after("Show my cards", report, [['[part="code"]']]);

export const Streaming = after(
  "Show my cards",
  () => [...call("listCards", {}), ...say("You have three cards, and one is"), "hang"],
  [["[aria-busy]"]],
);

export const ToolProgress = after(
  "Why was the payment declined?",
  () => [
    ...call("findCard", {}),
    ...call("readFraudScore", { error: "down" }),
    ...call("listPayments"),
    "hang",
  ],
  [['[data-tool="running"]']],
);

export const Stopped = after(
  "Show my cards",
  () => [...say("Let me look."), ...call("listCards"), "hang"],
  [['[data-tool="running"]'], press("stop"), ["[data-stopped]"]],
);

export const ProposalWaiting = after(RAISE, proposal, [waiting]);

export const ProposalDone = after(RAISE, proposal, [press("approve"), ["[data-role] strong"]]);

export const MessageHeld = after(RAISE, proposal, [
  waiting,
  types("yes, go ahead"),
  ['[data-notice="held"]'],
]);

export const Withdrawn = after(RAISE, undefined, [
  waiting,
  types("Where do I replace a lost card?"),
  press("withdraw"),
  ['[data-state="withdrawn"]'],
]);

export const Interrupts = after("Email the statement", interrupts, [waiting]);

export const OutcomeUnknown = after(RAISE, proposal, [press("approve"), ["[data-role] strong"]], {
  onDecision: () => Promise.reject(new Error("The connection dropped.")),
  onCheck: () => ({ status: "completed" }),
});

export const Guide = after("Where do I replace a lost card?", guide, [['[data-notice="guide"]']]);

export const ToolsUnavailable = after(
  "Upload my collection",
  () => [
    {
      type: "CUSTOM",
      name: "tools.unavailable",
      value: { tools: ["uploadCollection", "findHub"] },
    },
    ...say("I cannot reach the galleries just now. Cards and fees still work."),
  ],
  [['[data-notice="unavailable"]']],
);

export const UntrustedText = after(
  "Summarise this page",
  () =>
    say(
      'The page has <img src="x" onerror="alert(1)">, a [link](javascript:alert(1)) and ![a chart](https://example.com/chart.png?secret=1).',
    ),
  [[".ack-chat-blocked"]],
);

const failed: Act[] = [["[data-error]"]];
export const SignedOut = after(
  "Show my cards",
  () => [new ChatError("unauthorized", "401")],
  failed,
);
export const ServerError = after(
  "Show my cards",
  () => [new ChatError("http", "502", { status: 502 })],
  failed,
);
export const ConnectionLost = after(
  "Show my cards",
  () => [...say("You have three cards, and"), new Error("reset")],
  failed,
);
export const Stalled = after("Show my cards", () => ["hang"], failed, { stallTimeout: 200 });

export const Loading: Story = {
  args: { threadId: "loading", history: () => new Promise(() => {}) },
};

export const HistoryFailed: Story = {
  args: { threadId: "failed", history: () => Promise.reject(new Error("503")) },
  play: play(...failed),
};

export const Restored: Story = {
  args: {
    outcomes: { [galleryUpload.approvalId]: { status: "completed" } },
    history: [galleryUpload, cardLimit].flatMap((sent, at) => [
      { id: `ask-${at}`, role: "user" as const, content: sent.title },
      {
        id: `call-${at}`,
        role: "assistant" as const,
        toolCalls: [
          {
            id: `call-${at}`,
            type: "function" as const,
            function: { name: sent.tool, arguments: "{}" },
          },
        ],
      },
      {
        id: `result-${at}`,
        role: "tool" as const,
        toolCallId: `call-${at}`,
        content: JSON.stringify(sent),
      },
    ]),
  },
  play: play(waiting),
};

export const Launcher: Story = { args: { variant: "launcher" } };

export const LauncherOpen: Story = { args: { variant: "launcher", defaultOpen: true } };

export const LauncherWithRequest = after(RAISE, proposal, [waiting, ['[part="close"]', "press"]], {
  variant: "launcher",
  defaultOpen: true,
});
