import { createReply, enter, frame, mount, send, until, type Task } from "./actions.js";
import { flatProposal, FULL_TEXT, history, times } from "./inputs.js";

export const REPEATS = 20;

const firstInput = () => document.querySelector("input");

/** A keystroke is handled when the rule that it breaks, or mends, shows on the page. */
async function keystroke(breaksRule: boolean) {
  const input = firstInput()!;
  const row = input.closest("[data-row]") ?? input.closest("div")!;
  enter(input, breaksRule ? `${FULL_TEXT}y` : FULL_TEXT);
  await until(() => row.textContent.includes("23 characters") === breaksRule);
}

export const peerTasks: Record<string, Task> = {
  async cold({ Form }, fields) {
    const text = flatProposal(fields);
    return async () => {
      mount(<Form text={text} />);
      await until(firstInput);
      await frame();
      await keystroke(true);
    };
  },

  async keystroke({ Form }, fields) {
    mount(<Form text={flatProposal(fields)} />);
    await until(firstInput);
    await frame();
    firstInput()!.focus();
    const type = async (count: number) => {
      for (let at = 0; at < count; at++) await keystroke(at % 2 === 0);
    };
    await type(4);
    return () => type(REPEATS);
  },

  async mount({ Form }, cards) {
    const texts = times(cards, (id) => flatProposal(8, id));
    return async () => {
      mount(texts.map((text) => <Form key={text} text={text} />));
      await until(() => document.querySelectorAll("label").length >= cards * 8);
      await frame();
    };
  },

  async token({ Chat }, messages) {
    const { reply, stream } = createReply();
    const shows = (text: string) => () => document.body.textContent.includes(text);
    mount(<Chat messages={history(messages)} reply={reply} />);
    await until(shows(`Card ${messages - 1} has`));
    await send();
    await stream(times(10, (at) => `warm${at} `));
    await until(shows("warm9"));
    const paragraph = [...document.querySelectorAll("p")].findLast((one) =>
      one.textContent.includes("warm9"),
    )!;
    return async () => {
      await stream(times(REPEATS, (at) => `word${at} `));
      await until(() => paragraph.textContent.includes(`word${REPEATS - 1}`));
    };
  },
};
