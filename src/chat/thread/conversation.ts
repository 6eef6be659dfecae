import type { Decision } from "../../core/decision/decision.js";
import { ActiveRun, NOT_SENT, type Cause, type Reply } from "./active-run.js";
import { ChatError } from "./chat-error.js";
import { historyOf, restore } from "./history.js";
import type { InterruptCards } from "./interrupt-cards.js";
import { listItems, type Item } from "./items.js";
import type { Unavailable } from "./notices.js";
import { Redraws } from "./redraws.js";
import { startRun, type Ending } from "./run.js";
import { callHost, transportOf, type StoredThread, type ThreadSettings } from "./settings.js";
import { ThreadCards } from "./thread-cards.js";
import { Transcript } from "./transcript.js";
import { newId, type RunInput } from "./wire.js";

const STALL_MS = 120_000;

/** All that the widget draws, apart from the growing text of a message. */
export interface ThreadView {
  items: readonly Item[];
  status: "idle" | "loading" | "running";
  /** The keys of the items in which a card waits for the person. */
  waiting: readonly string[];
  error?: ChatError;
  canRetry?: boolean;
  wasStopped?: boolean;
  unavailable?: Unavailable;
}

type Load = (signal: AbortSignal) => StoredThread | Promise<StoredThread>;

/** One thread: its runs, and what its agent is told. */
export class Conversation {
  readonly threadId: string;
  view: ThreadView;
  draft = "";
  readonly redraws = new Redraws(() => this.#publish());

  #settings: () => ThreadSettings;
  #transcript = new Transcript();
  #cards: ThreadCards;
  #isOpen = false;
  #run?: ActiveRun;
  #stop?: () => void;
  #failed?: { error: ChatError; run?: ActiveRun };
  #wasStopped = false;
  #unavailable?: Unavailable;
  /** A card was decided here, and the agent has yet to get the report. */
  #owesRun = false;
  /** Present until the history is in. Nothing is sent before that. */
  #load?: Load;
  #loading?: AbortController;
  /** The states of the cards that the last saved history had reports for, beyond the thread's own. */
  #savedStates = "";

  constructor(threadId: string, settings: () => ThreadSettings, hasHistory = false) {
    this.threadId = threadId;
    this.#settings = settings;
    this.#cards = new ThreadCards(threadId, this.#transcript, settings);
    this.view = { items: [], status: hasHistory ? "loading" : "idle", waiting: [] };
  }

  get isEmpty(): boolean {
    return this.#transcript.entries.length === 0 && this.view.items.length === 0 && !this.#load;
  }

  keepDraft(text: string): void {
    this.draft = text;
  }

  /** Begins to follow the cards. Until then, and after `close`, nothing starts by itself. */
  open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    if (this.#load && !this.#failed) this.load(this.#load);
    else this.#publish();
  }

  close(): void {
    this.#isOpen = false;
    this.#cards.unwatch();
    this.#loading?.abort();
    this.stop();
  }

  load(from: Load): void {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    this.#load = from;
    this.#failed = undefined;
    const fail = (cause: unknown): void => {
      if (signal.aborted) return;
      const message = `The history cannot be read. ${String(cause)}`;
      this.#fail(new ChatError("history", message, { cause }));
    };
    const take = (stored: StoredThread): void => {
      if (signal.aborted) return;
      this.#cards.restore(restore(stored, this.threadId, this.#transcript));
      this.#load = undefined;
    };
    try {
      const stored = from(signal);
      if ("then" in Object(stored)) {
        const settled = Promise.resolve(stored).then(take).catch(fail);
        void settled.then(() => this.#publish());
      } else take(stored as StoredThread);
    } catch (error) {
      fail(error);
    }
    this.#publish();
  }

  /** Takes in the host's latest `outcomes`. */
  refresh(): void {
    this.#cards.recordOutcomes();
  }

  /**
   * Tells whether the message left. Text never answers a card: while one waits, a message leaves
   * only if the person chooses to withdraw the card.
   */
  send(text: string, withdraws = false): boolean {
    if (this.#run || this.#load || text.trim() === "") return false;
    if (this.#cards.waitingIn(this.view.items).length > 0) {
      if (!withdraws) return false;
      this.#cards.withdraw();
    }
    this.#cards.results.tell();
    this.#transcript.add({ id: newId(), role: "user", content: text });
    this.#start({ text });
    return true;
  }

  /** Repeats what failed. A decision is never repeated. */
  retry(): void {
    if (!this.view.canRetry) return;
    const { text, hasOutput } = this.#failed?.run ?? {};
    if (this.#load) this.load(this.#load);
    // A half-made reply may have run tools, so it stays, and the message is said again after it.
    else if (text !== undefined && hasOutput) this.send(text);
    else this.#start({ text });
  }

  stop(): void {
    this.#stop?.();
  }

  /** Sends the decisions on a run's interrupts, and gives their outcomes when the new run ends. */
  resume(cards: InterruptCards, decisions: Decision[]): Promise<Reply> {
    return new Promise((settle) => {
      if (this.#run) settle(NOT_SENT);
      else this.#start({ resumed: { cards, decisions, settle } });
    });
  }

  #start(cause: Cause): void {
    const settings = this.#settings();
    const run = new ActiveRun(cause, this.#transcript, this.redraws);
    const input: RunInput = {
      threadId: this.threadId,
      runId: run.id,
      protocolVersion: "1.0",
      state: this.#transcript.state,
      messages: this.#transcript.copy().filter(({ role }) => role !== "activity"),
      tools: [],
      context: [...(settings.context ?? [])],
      forwardedProps: settings.forwardedProps ?? {},
      ...this.#cards.interruptions.answerIn(run),
    };
    this.#run = run;
    this.#failed = undefined;
    this.#wasStopped = this.#owesRun = false;
    this.#stop = startRun(input, {
      transport: transportOf(settings),
      stallTimeout: settings.stallTimeout ?? STALL_MS,
      onEvent: (event) => run.hear(event),
      onEnd: (ending) => this.#end(run, ending),
    });
    this.#publish();
    this.#save();
  }

  #end(run: ActiveRun, ending: Ending): void {
    const isFinished = ending === "finished";
    this.#run = this.#stop = undefined;
    this.#wasStopped = ending === "stopped" || run.wasCancelled;
    if (isFinished || run.notice) this.#unavailable = run.notice?.unavailable;
    this.#cards.afterRun(run, ending);
    // Stop must not be followed by another run. The reports go with the next message.
    if (this.#wasStopped) this.#cards.results.tell();
    if (ending instanceof ChatError) this.#fail(ending, run);
    this.#save();
    this.#publish();
  }

  #fail(error: ChatError, run?: ActiveRun): void {
    this.#failed = { error, run };
    callHost(this.#settings().onError, error);
  }

  /** It has every decision so far, so that no card that was decided is live after a reload. */
  #save(): void {
    const { results, interruptions } = this.#cards;
    const { onHistoryChange } = this.#settings();
    this.#savedStates = this.#untoldStates();
    if (!onHistoryChange) return;
    const reports = results.untold().map((card) => results.reportOn(card));
    const history = historyOf(this.#transcript, interruptions.all, reports);
    callHost(onHistoryChange, { threadId: this.threadId, ...history });
  }

  #untoldStates(): string {
    const untold = this.#cards.results.untold();
    return untold.map(({ proposal, status }) => proposal.approvalId + status).join();
  }

  #publish(): void {
    const run = this.#run;
    const failed = this.#failed;
    const transcript = this.#transcript;
    const { results } = this.#cards;
    const interruptions = this.#cards.interruptions.all;
    results.scan();
    this.#cards.recordOutcomes();
    if (!run?.resumed || run.hasHeard) for (const cards of interruptions) cards.catchUp();
    const { tools } = this.#settings();
    const items = listItems(
      { transcript, results, interruptions, active: run, tools },
      this.view.items,
    );
    const waiting = this.#cards.waitingIn(items);
    this.view = {
      items,
      waiting,
      status: run ? "running" : this.#load && !failed ? "loading" : "idle",
      error: failed?.error,
      canRetry: failed && !failed.run?.resumed && waiting.length === 0,
      wasStopped: this.#wasStopped,
      unavailable: run?.notice ? run.notice.unavailable : this.#unavailable,
    };
    this.redraws.flush();
    if (this.#untoldStates() !== this.#savedStates) this.#save();
    if (!this.#isOpen) return;
    this.#cards.watch(() => this.redraws.noteView());
    if (!this.#run && !this.#load) this.#tellAgent();
  }

  /** The agent replies once for all the cards, so that its words push none of them out of sight. */
  #tellAgent(): void {
    const { results } = this.#cards;
    if (results.tell()) this.#owesRun = true;
    this.#savedStates = this.#untoldStates();
    const isBusy = results.untold().length > 0;
    // A run would also carry a message that failed, and resending that is the person's choice.
    const holdsUnsent = this.#failed?.run?.text !== undefined && !this.#failed.run.hasOutput;
    if (this.#owesRun && this.view.waiting.length === 0 && !isBusy && !holdsUnsent) this.#start({});
  }
}
