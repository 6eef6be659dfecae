import type { Outcomes } from "../../adapters/shared/approvals.js";
import type { Decision } from "../../core/decision/decision.js";
import { createListeners } from "../../core/decision/listeners.js";
import type { Outcome } from "../../core/decision/outcome.js";
import { nonBlank } from "../../core/form/fields/hints.js";
import type { Json } from "../../core/json/value.js";
import { ChatError } from "./chat-error.js";
import { historyOf, restore } from "./history.js";
import { interruptionIn, type InterruptCards, type Interruption } from "./interrupt-cards.js";
import { listItems, type Active, type Item } from "./items.js";
import { readUnavailable, UNAVAILABLE, type Unavailable } from "./notices.js";
import { startRun, type Ending } from "./run.js";
import { tell, transportOf, type StoredThread, type ThreadSettings } from "./settings.js";
import { ThreadCards } from "./thread-cards.js";
import { Transcript } from "./transcript.js";
import { newId, type ChatEvent, type ChatMessage, type RunInput } from "./wire.js";

const STALL_MS = 120_000;
const VIEW = "view";
const NOT_SENT: Outcome = { status: "refused", retryable: true };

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

type Reply = Outcomes | Outcome;
type Load = (signal: AbortSignal) => StoredThread | Promise<StoredThread>;

interface Run {
  id: string;
  /** The message that the person sent, if that began it. */
  text?: string;
  resumed?: { cards: InterruptCards; decisions: Decision[]; settle: (reply: Reply) => void };
  stop?: () => void;
  hasHeard?: boolean;
  /** The agent has said or done something, beyond starting. */
  hasOutput?: boolean;
  hasNotice?: boolean;
  raised?: Interruption;
  active: Active;
}

/** One thread: its runs, and what its agent is told. */
export class Conversation {
  readonly threadId: string;
  view: ThreadView;
  draft = "";

  #settings: () => ThreadSettings;
  #transcript = new Transcript();
  #cards: ThreadCards;
  #isOpen = false;
  #run?: Run;
  #failed?: { error: ChatError; run?: Run };
  #wasStopped = false;
  #unavailable?: Unavailable;
  /** A card was decided here, and the agent has yet to get the report. */
  #owesRun = false;
  /** Present until the history is in. Nothing is sent before that. */
  #load?: Load;
  #loading?: AbortController;

  #listeners = createListeners();
  #changed = new Set<string>();

  constructor(threadId: string, settings: () => ThreadSettings, hasHistory = false) {
    this.threadId = threadId;
    this.#settings = settings;
    this.#cards = new ThreadCards(threadId, this.#transcript, settings);
    this.view = { items: [], status: hasHistory ? "loading" : "idle", waiting: [] };
  }

  subscribe = (listener: () => void): (() => void) => this.#listeners.subscribe(VIEW, listener);

  subscribeToText(message: ChatMessage, listener: () => void): () => void {
    return this.#listeners.subscribe(`text ${message.id}`, listener);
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
      const { current, ledger } = this.#cards.results;
      for (const { proposal } of current) ledger.withdraw(proposal);
    }
    this.#addReports();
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
    this.#run?.stop?.();
  }

  /** Sends the decisions on a run's interrupts, and gives their outcomes when the new run ends. */
  resume(cards: InterruptCards, decisions: Decision[]): Promise<Reply> {
    return new Promise((settle) => {
      if (this.#run) settle(NOT_SENT);
      else this.#start({ resumed: { cards, decisions, settle } });
    });
  }

  #start(cause: Pick<Run, "text" | "resumed">): void {
    const settings = this.#settings();
    const run: Run = { ...cause, id: newId(), active: { texts: new Set(), calls: new Set() } };
    const cards = run.resumed?.cards ?? this.#cards.unaddressed;
    const input: RunInput = {
      threadId: this.threadId,
      runId: run.id,
      protocolVersion: "1.0",
      state: this.#transcript.state,
      messages: this.#transcript.copy().filter(({ role }) => role !== "activity"),
      tools: [],
      context: [...(settings.context ?? [])],
      forwardedProps: settings.forwardedProps ?? {},
      ...(cards && { resume: cards.answer(run.resumed?.decisions ?? []) }),
      ...(cards?.runId !== undefined && { parentRunId: cards.runId }),
    };
    this.#run = run;
    this.#failed = undefined;
    this.#wasStopped = this.#owesRun = false;
    run.stop = startRun(input, {
      transport: transportOf(settings),
      stallTimeout: settings.stallTimeout ?? STALL_MS,
      onEvent: (event) => this.#hear(run, event),
      onEnd: (ending) => this.#end(run, ending),
    });
    this.#publish();
    this.#save();
  }

  #hear(run: Run, event: ChatEvent): void {
    run.hasHeard = true;
    const { type } = event;
    if (type === "RUN_ERROR") {
      const detail = nonBlank(event.message as Json);
      throw new ChatError("agent", detail ?? "The agent reported an error.", { detail });
    }
    const effect = this.#transcript.apply(event);
    if (effect && type !== "RUN_STARTED") run.hasOutput = true;
    if (type === "TOOL_CALL_START" || type === "TOOL_CALL_CHUNK")
      run.active.calls.add(event.toolCallId);
    if (type === "TEXT_MESSAGE_END" && run.active.texts.delete(event.messageId)) this.#note(VIEW);
    if (type === "CUSTOM" && event.name === UNAVAILABLE) {
      this.#unavailable = readUnavailable(event.value);
      run.hasNotice = true;
      this.#note(VIEW);
    }
    if (type === "RUN_FINISHED") run.raised = interruptionIn(event, run.id, this.#transcript);
    if (effect === "layout") this.#note(VIEW);
    else if (effect) {
      this.#note(`text ${effect.id}`);
      if (!run.active.texts.has(effect.id)) this.#note(VIEW);
      run.active.texts.add(effect.id);
    }
  }

  #end(run: Run, ending: Ending): void {
    const all = this.#cards;
    const isFinished = ending === "finished";
    const error = ending instanceof ChatError ? ending : undefined;
    const isTurnedAway = error?.code === "unauthorized" && !run.hasHeard;
    let raised = isFinished && run.raised ? all.read(run.raised, run.id) : undefined;
    this.#run = undefined;
    this.#wasStopped = ending === "stopped";
    if (isFinished && !run.hasNotice) this.#unavailable = undefined;
    // A cancellation that may not have arrived goes again with the next run. A decision never does.
    const hasArrived = run.hasHeard || (error?.status ?? 500) < 500;
    if ((hasArrived || run.resumed) && !isTurnedAway) all.unaddressed = undefined;

    if (run.resumed) {
      const { cards, settle } = run.resumed;
      const again = raised && cards.askAgain(raised);
      if (isTurnedAway) cards.takeBack();
      settle(isTurnedAway ? NOT_SENT : (again ?? cards.conclude(isFinished)));
      if (again) [all.unaddressed, raised] = [cards, undefined];
    }
    if (raised) all.ask(raised);
    if (ending === "stopped") {
      // Stop must not be followed by another run. The reports go with the next message.
      this.#addReports();
      this.#owesRun = false;
    }
    if (error) this.#fail(error, run);
    this.#save();
    this.#publish();
  }

  #fail(error: ChatError, run?: Run): void {
    this.#failed = { error, run };
    tell(this.#settings().onError, error);
  }

  #save(): void {
    const { onHistoryChange } = this.#settings();
    if (!onHistoryChange) return;
    const history = historyOf(this.#transcript, this.#cards.interruptions);
    tell(onHistoryChange, { threadId: this.threadId, ...history });
  }

  /** Events that come together are drawn together. */
  #note(what: string): void {
    if (this.#changed.size === 0)
      setTimeout(() => (this.#changed.has(VIEW) ? this.#publish() : this.#notify()));
    this.#changed.add(what);
  }

  #notify(): void {
    const changed = [...this.#changed];
    this.#changed.clear();
    for (const what of changed) this.#listeners.notify(what);
  }

  #publish(): void {
    const run = this.#run;
    const failed = this.#failed;
    const transcript = this.#transcript;
    const { results, interruptions } = this.#cards;
    this.#changed.add(VIEW);
    results.scan(transcript);
    this.#cards.recordOutcomes();
    if (!run?.resumed || run.hasHeard) interruptions.at(-1)?.catchUp();
    const active = run?.active;
    const { tools } = this.#settings();
    const items = listItems({ transcript, results, interruptions, active, tools }, this.view.items);
    const waiting = this.#cards.waitingIn(items);
    this.view = {
      items,
      waiting,
      status: run ? "running" : this.#load && !failed ? "loading" : "idle",
      error: failed?.error,
      canRetry: failed && !failed.run?.resumed && waiting.length === 0,
      wasStopped: this.#wasStopped,
      unavailable: this.#unavailable,
    };
    this.#notify();
    if (!this.#isOpen) return;
    this.#cards.watch(() => this.#note(VIEW));
    if (!this.#run && !this.#load) this.#tellAgent();
  }

  #addReports(): boolean {
    const news = this.#cards.results.news();
    for (const { message, wasDecidedHere } of news) {
      this.#transcript.add(message);
      this.#owesRun ||= wasDecidedHere;
    }
    return news.length > 0;
  }

  /** The agent replies once for all the cards, so that its words push none of them out of sight. */
  #tellAgent(): void {
    const hasNews = this.#addReports();
    const { current, ledger } = this.#cards.results;
    const isBusy = current.some(({ proposal }) => ledger.stateOf(proposal) === "submitting");
    // A run would also carry a message that failed, and resending that is the person's choice.
    const holdsUnsent = this.#failed?.run?.text !== undefined && !this.#failed.run.hasOutput;
    if (this.#owesRun && this.view.waiting.length === 0 && !isBusy && !holdsUnsent) this.#start({});
    else if (hasNews) this.#save();
  }
}
