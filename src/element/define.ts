import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import { styleSheet } from "./sheet.js";

/** An element that is put back within this time was moved, and loses nothing. */
const MOVE_MS = 1000;

/** Reads an attribute's text. A property with none is `null` here. */
export type Readers<Properties> = Record<keyof Properties, ((text: string) => unknown) | null>;

/** `written` has the properties that were set since the last call, even to the same value. */
export type Draw<Properties> = (
  properties: Properties,
  language: string | undefined,
  written: ReadonlySet<keyof Properties>,
) => ReactNode;

function attributeOf(property: string): string {
  return property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function nearestLanguage(element: Element): string | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return (
    element.closest("[lang]")?.getAttribute("lang") ??
    (host instanceof Element ? nearestLanguage(host) : undefined)
  );
}

/** Registers an element that draws a view in its shadow root. On a server it does nothing. */
export function define<Properties extends object>(
  name: string,
  readers: Readers<Properties>,
  createView: (element: HTMLElement & Properties) => Draw<Properties>,
): void {
  if (typeof customElements === "undefined" || customElements.get(name)) return;
  const keys = Object.keys(readers) as (keyof Properties & string)[];
  const byAttribute = new Map(
    keys.filter((key) => readers[key]).map((key) => [attributeOf(key), key]),
  );

  class KitElement extends HTMLElement {
    // `lang` may be in a shadow tree, where the observer of the page does not look.
    static observedAttributes = ["lang", ...byAttribute.keys()];

    static {
      for (const key of keys) {
        Object.defineProperty(this.prototype, key, {
          get(this: KitElement) {
            return this.#values[key];
          },
          set(this: KitElement, value: unknown) {
            // Frameworks unset a property with `null`.
            this.#values = { ...this.#values, [key]: value ?? undefined };
            this.#written.add(key);
            this.#update();
          },
        });
      }
    }

    #values = {} as Properties;
    #written = new Set<keyof Properties>();
    #draw = createView(this as unknown as HTMLElement & Properties);
    #frame = document.createElement("div");
    #root?: Root;
    #isDue = false;
    #leaving?: ReturnType<typeof setTimeout>;
    #pageLanguage = new MutationObserver(() => this.#update());
    #scrolled?: { box: Element; top: number };

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [styleSheet()];
      shadow.append(this.#frame);
      this.#frame.className = "ack-frame";
      // A browser forgets the scroll position of whatever is moved.
      const remember = ({ target }: Event): void => {
        const box = target as Element;
        if (box.role === "log") this.#scrolled = { box, top: box.scrollTop };
      };
      shadow.addEventListener("scroll", remember, true);
    }

    connectedCallback(): void {
      clearTimeout(this.#leaving);
      // A property set before the element was defined hides the accessor.
      for (const key of keys.filter((one) => Object.hasOwn(this, one))) {
        const value: unknown = Reflect.get(this, key);
        Reflect.deleteProperty(this, key);
        Reflect.set(this, key, value);
      }
      if (this.#scrolled) this.#scrolled.box.scrollTop = this.#scrolled.top;
      this.#pageLanguage.observe(document, { subtree: true, attributeFilter: ["lang"] });
      this.#update();
    }

    disconnectedCallback(): void {
      this.#pageLanguage.disconnect();
      this.#leaving = setTimeout(() => {
        this.#root?.unmount();
        this.#root = undefined;
      }, MOVE_MS);
    }

    attributeChangedCallback(attribute: string, _old: string | null, text: string | null): void {
      const key = byAttribute.get(attribute);
      if (key === undefined) this.#update();
      // On an upgrade, a property that was set earlier is newer than the markup.
      else if (!Object.hasOwn(this, key))
        Reflect.set(this, key, text === null ? undefined : readers[key]?.(text));
    }

    /** Properties that are set together are drawn together. */
    #update(): void {
      if (this.#isDue) return;
      this.#isDue = true;
      queueMicrotask(() => {
        this.#isDue = false;
        if (!this.isConnected) return;
        this.#root ??= createRoot(this.#frame);
        const tree = this.#draw(this.#values, nearestLanguage(this), this.#written);
        this.#written.clear();
        // At once, so that no press can land on values that the host has already replaced.
        flushSync(() => this.#root?.render(tree));
      });
    }
  }
  customElements.define(name, KitElement);
}
