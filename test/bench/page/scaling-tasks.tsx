import { ApprovalCard, ApprovalQueue } from "approval-card-kit";
import { ChatWidget, type ChatEvent } from "approval-card-kit/chat";
import { ko } from "approval-card-kit/locales/ko";
import {
  createReply,
  enter,
  frame,
  mount,
  send,
  until,
  type Feature,
  type Task,
} from "./actions.js";
import { CALLS } from "./call-tasks.js";
import * as inputs from "./inputs.js";

type Step = () => unknown;

const root = () => document.querySelector("approval-card")?.shadowRoot ?? document;
const find = (selector: string) => root().querySelector<HTMLInputElement>(selector)!;
const click = (action: string) => () => find(`[data-action="${action}"]`).click();
const type = (selector: string) => () => enter(find(selector), "77");
const approve = () => {
  click("approve")();
  return until(() => find('[data-state="approved"]'));
};

/** Times drawing a scene or, given a step, taking that step in it. */
function scene(draw: (subject: any, size: number) => unknown, step?: Step): Task {
  return async (subject, size) => {
    const show = async () => {
      await draw(subject, size);
      await until(() => find("[data-row]"));
      await frame();
    };
    if (!step) return show;
    await show();
    return async () => {
      await step();
      await frame();
    };
  };
}

const card = (make: (size: number) => string, step?: Step) =>
  scene(({ Form }, size) => mount(<Form text={make(size)} />), step);

const queue = (step?: Step) =>
  scene(
    (_, size) => mount(<ApprovalQueue proposals={manyCards(size)} onDecision={() => {}} />),
    step,
  );

const elements = (make: (size: number) => string[], step?: Step) =>
  scene((_, size) => {
    for (const proposal of make(size)) {
      const element = document.createElement("approval-card");
      document.body.append(Object.assign(element, { proposal, onDecision() {} }));
    }
  }, step);

const manyFields = (size: number) => [inputs.flatProposal(size)];
const manyCards = (size: number) => inputs.times(size, (id) => inputs.flatProposal(8, id));

const arrivals: Task = async (_, size) => {
  async function* transport(): AsyncIterable<ChatEvent> {
    yield { type: "RUN_STARTED" };
    for (const [at, content] of manyCards(size).entries()) {
      const toolCallId = `c${at}`;
      yield { type: "TOOL_CALL_START", toolCallId, toolCallName: "updateRecord" };
      yield { type: "TOOL_CALL_END", toolCallId };
      yield { type: "TOOL_CALL_RESULT", toolCallId, messageId: `r${at}`, content };
      await frame();
    }
    finish();
    yield { type: "RUN_FINISHED" };
  }
  const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
  mount(<ChatWidget transport={transport} onDecision={() => {}} />);
  await until(() => find("textarea"));
  return async () => {
    await send();
    await finished;
    await until(() => document.querySelectorAll("[data-approval-card]").length === size);
  };
};

export const SCALING: Feature[] = [
  ["Card: fields, drawn", 400, card(inputs.flatProposal)],
  ["Card: fields, a keystroke", 400, card(inputs.flatProposal, type("input"))],
  ["Card: fields, approved", 400, card(inputs.flatProposal, approve)],
  [
    "Card: entries in Korean, drawn",
    8,
    scene((_, size) =>
      mount(
        <ApprovalCard proposal={inputs.koreanProposal(size)} messages={ko} onDecision={() => {}} />,
      ),
    ),
  ],
  ["Card: choices, drawn", 1000, card(inputs.choicesProposal)],
  ["Card: choices, searched", 1000, card(inputs.choicesProposal, type('[type="search"]'))],
  ["Card: list items, drawn", 100, card(inputs.listProposal)],
  ["Card: list items, a keystroke", 100, card(inputs.listProposal, type("input"))],
  ["Card: list items, one removed", 100, card(inputs.listProposal, click("remove"))],
  ["Card: nested unions, drawn", 3, card(inputs.unionProposal)],
  ["Card: nested unions, a keystroke", 3, card(inputs.unionProposal, type("input"))],

  ["Card: characters of text, drawn", 100_000, card(inputs.longTextProposal)],
  [
    "Card: characters of text, a keystroke beside them",
    100_000,
    card(inputs.longTextProposal, type("input")),
  ],
  ["Queue: cards, drawn", 100, queue()],
  ["Queue: cards, a keystroke", 100, queue(type("input"))],
  ["Queue: cards, all approved", 100, queue(click("approve-all"))],
  ["Element: fields, drawn", 400, elements(manyFields), "kit-element"],
  ["Element: fields, a keystroke", 400, elements(manyFields, type("input")), "kit-element"],
  ["Element: cards, drawn", 100, elements(manyCards), "kit-element"],
  [
    "Chat: characters of a streamed reply",
    5000,
    async ({ Chat }, size) => {
      const { reply, stream } = createReply();
      mount(<Chat messages={[]} reply={reply} />);
      await until(() => find("textarea"));
      await send();
      return () => stream(inputs.replyTokens(size));
    },
    "kit-chat",
  ],
  [
    "Chat: messages of a history, opened",
    1000,
    async ({ Chat }, size) => {
      const messages = inputs.history(size);
      return async () => {
        mount(<Chat messages={messages} reply={createReply().reply} />);
        await until(() => document.querySelectorAll("[data-role]").length === size);
      };
    },
    "kit-chat",
  ],
  ["Chat: proposals, one arriving in each frame", 50, arrivals],
  ...CALLS,
];
