/** An answer from Python for a view to show. The last one stays on show until the next is in. */

import { button, html, nothing } from "../kit/index.js";
import { latest } from "../kit/latest.js";
import { InputError } from "../runtime/python.js";
import { inWords } from "./parts/words.js";

/** @typedef {{signal: AbortSignal, onProgress: (share: number) => void}} Seeking */

export class Query {
  /** @type {any} */
  value;
  problem = "";
  /** Whether the problem lies in the question, so that asking again is no use. */
  isRefusal = false;
  busy = false;
  /** How long the last answer took. */
  milliseconds = 0;
  /** How much of a past generation has been recomputed, from 0 to 1. */
  #share = 1;
  #question = "";
  #abort = new AbortController();
  #update;

  /** @param {() => void} update */
  constructor(update) {
    this.#update = update;
  }

  /**
   * Call this at every render: it fetches only when the question has changed, and drops an older one.
   * @param {unknown[]} question @param {(seeking: Seeking) => unknown} fetch
   */
  ask(question, fetch) {
    const text = JSON.stringify(question);
    if (text !== this.#question) {
      this.#question = text;
      this.#abort.abort();
      this.#abort = new AbortController();
      this.busy = true;
      this.#fetch(fetch, this.#abort.signal);
    }
    return this.value;
  }

  #fetch = latest(
    async (/** @type {(seeking: Seeking) => unknown} */ fetch, /** @type {AbortSignal} */ signal) => {
      const began = performance.now();
      /** @param {number} share */
      const onProgress = (share) => {
        if (share === this.#share) return;
        this.#share = share;
        this.#update();
      };
      /** @type {{value: any, problem: string, isRefusal: boolean}} */
      let outcome;
      try {
        outcome = { value: await fetch({ signal, onProgress }), problem: "", isRefusal: false };
      } catch (error) {
        outcome = {
          value: undefined,
          problem: signal.aborted ? "" : inWords(error),
          isRefusal: error instanceof InputError,
        };
      }
      this.#share = 1;
      if (signal.aborted) return;
      Object.assign(this, outcome, { busy: false, milliseconds: performance.now() - began });
      this.#update();
    },
  );

  /** Why there is no answer, or how far a recomputation has come. */
  status() {
    if (this.busy && this.#share < 1) {
      return html`<label class="lab-seeking">Recomputing that generation <progress value=${this.#share}></progress></label>`;
    }
    const retry = button("Try again", () => {
      this.#question = "";
      this.#update();
    });
    return this.problem
      ? html`<p class="notice" role="alert">${this.problem}${this.isRefusal ? nothing : retry}</p>`
      : nothing;
  }
}
