import { ApprovalCard, ApprovalQueue } from "approval-card-kit";
import { readInterrupts } from "approval-card-kit/ag-ui";
import { createProposal, parseProposal, verifyDecision } from "approval-card-kit/core";
import { ko } from "approval-card-kit/locales/ko";
import { createReply, enter, frame, mount, send, until, type Task } from "./actions.js";
import * as inputs from "./inputs.js";

type Step = () => unknown;

const find = (selector: string) => document.querySelector<HTMLInputElement>(selector)!;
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
      await until(() =>
        (find("approval-card")?.shadowRoot ?? document).querySelector("[data-row]"),
      );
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
  scene((_, size) => {
    const proposals = inputs.times(size, (id) => inputs.flatProposal(8, id));
    mount(<ApprovalQueue proposals={proposals} onDecision={() => {}} />);
  }, step);

/** Times a plain call. Its input is made first, and its result must pass the test. */
function call<Input>(make: (size: number) => Input, run: (input: Input) => boolean): Task {
  return async (_, size) => {
    const input = make(size);
    return async () => {
      if (!run(input)) throw new Error("The call failed.");
    };
  };
}

const ids = { approvalId: "ap-0", tool: "updateRecord" };

/** Each with its smaller size. The larger is ten times that. */
export const SCALING: [name: string, size: number, task: Task, subject?: string][] = [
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
  [
    "Element: fields, drawn",
    400,
    scene(async (_, size) => {
      const element = document.createElement("approval-card");
      document.body.append(
        Object.assign(element, { proposal: inputs.flatProposal(size), onDecision() {} }),
      );
    }),
    "kit-element",
  ],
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
    "parseProposal: list items",
    200,
    call(inputs.listProposal, (text) => parseProposal(text).mode === "editable"),
  ],
  [
    "createProposal: list items",
    200,
    call(
      inputs.payees,
      (payees) =>
        "form" in createProposal({ ...ids, schema: inputs.payeesForm, arguments: { payees } }),
    ),
  ],
  [
    "verifyDecision: list items, all edited and reversed",
    200,
    call(
      (size) => [inputs.listProposal(size), inputs.payees(size, "Other").reverse()] as const,
      ([stored, payees]) =>
        verifyDecision(stored, { ...ids, action: "approve", arguments: { payees } }).ok,
    ),
  ],
  [
    "AG-UI adapter: interrupts read and answered",
    100,
    call(
      (size) =>
        inputs.times(size, (at) => ({
          id: `c${at}`,
          type: "function" as const,
          function: { name: "pay", arguments: `{"to":"Ana","amount":${at}}` },
        })),
      (toolCalls) => {
        const interrupts = toolCalls.map(({ id }) => ({
          id: `i${id}`,
          reason: "tool_call",
          toolCallId: id,
        }));
        return (
          readInterrupts(interrupts, [{ id: "m", role: "assistant", toolCalls }]).resume([])
            .length > 0
        );
      },
    ),
  ],
];
