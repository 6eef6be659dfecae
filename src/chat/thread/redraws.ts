import { createListeners } from "../../core/decision/listeners.js";
import type { ChatMessage } from "./wire.js";

const VIEW = "view";

/** Tells the widget what to draw again. Events that come together are drawn together. */
export class Redraws {
  #listeners = createListeners();
  #changed = new Set<string>();
  #rebuildView: () => void;

  /** `rebuildView` must end in `flush`. */
  constructor(rebuildView: () => void) {
    this.#rebuildView = rebuildView;
  }

  subscribe = (listener: () => void): (() => void) => this.#listeners.subscribe(VIEW, listener);

  subscribeToText({ id }: ChatMessage, listener: () => void): () => void {
    return this.#listeners.subscribe(`text ${id}`, listener);
  }

  noteView(): void {
    this.#note(VIEW);
  }

  noteText({ id }: ChatMessage): void {
    this.#note(`text ${id}`);
  }

  /** Draws the view now, with any text that has changed. */
  flush(): void {
    this.#changed.add(VIEW);
    this.#notify();
  }

  #note(what: string): void {
    if (this.#changed.size === 0)
      setTimeout(() => (this.#changed.has(VIEW) ? this.#rebuildView() : this.#notify()));
    this.#changed.add(what);
  }

  #notify(): void {
    const changed = [...this.#changed];
    this.#changed.clear();
    for (const what of changed) this.#listeners.notify(what);
  }
}
