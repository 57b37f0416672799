/** One open run, with all that a page can ask about it. docs/reference/engine.md describes every member. */

import { Controller } from "./controller.js";

/** @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void}} Seeking */

export class Session extends Controller {
  /** @type {Promise<unknown>} */
  #lastSeek = Promise.resolve();

  /** Call, between two generations, a Python function whose first argument is `run`. @param {string} name @param {Record<string, unknown>} [keywords] */
  call(name, keywords) {
    return this.open.turn(() => this.open.call(name, keywords));
  }

  /**
   * Do a task at a generation. Getting there takes a turn a slice, so that the run goes on meanwhile.
   * @template T
   * @param {number | null | undefined} wanted By default, the latest when its turn comes.
   * @param {(generation: number) => Promise<T>} task
   * @param {Seeking} seeking
   * @returns {Promise<T>}
   */
  async #at(wanted, task, { signal, onProgress } = {}) {
    const atOnce = await this.open.turn(async () => {
      const generation = wanted ?? this.info.generation;
      const isCached = await this.open.call("engine.inspection.has", { generation });
      return isCached && { value: await task(generation) };
    });
    if (atOnce) return atOnce.value;
    const generation = Number(wanted);
    const seek = this.#lastSeek.then(async () => {
      for (;;) {
        const arrived = await this.open.turn(async () => {
          signal?.throwIfAborted();
          const share = await this.open.call("engine.inspection.seek", { generation });
          onProgress?.(share);
          return share === 1 ? { value: await task(generation) } : this.#recompute();
        });
        if (arrived) return arrived.value;
      }
    });
    // Python holds one recomputation at a time, so two that took turns would undo each other's work.
    this.#lastSeek = seek.catch(() => {});
    return seek;
  }

  async #recompute() {
    this.open.requireCode();
    try {
      await this.open.advance({ past: true });
    } catch (error) {
      // A past that came out differently has left a cutoff, which is stored.
      await this.open.call("engine.inspection.give_up");
      await this.storeChanges();
      throw error;
    }
  }

  /**
   * @param {string} name
   * @param {{generation?: number | null} & Record<string, unknown>} keywords
   * @param {Seeking} [seeking]
   */
  #askAt(name, keywords, seeking) {
    return this.#at(
      keywords.generation,
      (generation) => this.open.call(name, { ...keywords, generation }),
      seeking,
    );
  }

  /**
   * @param {string} form
   * @param {string} type
   */
  async #export(form, type) {
    // A file is trusted by whoever opens it, so a person's code never gets to write one.
    const task = () => this.open.call("engine.session.export", { form });
    return new Blob([await this.open.turn(task, { withoutCode: true })], { type });
  }

  /** @type {(generation?: number | null, seeking?: Seeking) => Promise<{generation: number, members: any[]}>} */
  population = (generation, seeking) => this.#askAt("engine.inspection.population", { generation }, seeking);
  offspring = () => this.call("engine.inspection.offspring");
  /** @type {(generation: number, id: number) => Promise<any>} */
  individual = (generation, id) => this.#askAt("engine.inspection.individual", { generation, id });
  /** @type {(generation: number, id: number, episode?: number) => Promise<any>} */
  replay = (generation, id, episode) => this.#askAt("engine.inspection.replay", { generation, id, episode });
  /** @type {(generation: number, id?: number, seeking?: Seeking) => Promise<any>} */
  film = (generation, id, seeking) => {
    const ask = () => this.open.call("engine.inspection.film", { generation, id });
    return generation === 1 ? this.open.turn(ask) : this.#at(generation - 1, ask, seeking);
  };
  /** @type {(generation: number, ids: number[], at?: number) => Promise<any[]>} */
  stills = (generation, ids, at) => this.#askAt("engine.inspection.stills", { generation, ids, at });
  /** @type {(generation?: number | null, seeking?: Seeking) => Promise<any>} */
  map = (generation, seeking) => this.#askAt("engine.inspection.grid", { generation }, seeking);
  /** @type {(generation: number, id: number, episode?: number, seeking?: Seeking) => Promise<any>} */
  elite = (generation, id, episode, seeking) =>
    this.#askAt("engine.inspection.elite", { generation, id, episode }, seeking);
  /** @type {(generation?: number, episode?: number) => Promise<any>} */
  champion = (generation, episode) => this.call("engine.inspection.champion", { generation, episode });
  /** @type {(generation?: number, id?: number) => Promise<Uint8Array>} */
  specimen = (generation, id) =>
    generation && id
      ? this.#askAt("engine.inspection.specimen", { generation, id })
      : this.call("engine.inspection.specimen", { generation });
  /** @type {(genes: {body?: unknown, genome?: unknown, name?: string}) => Promise<Uint8Array>} */
  make = ({ body, genome, name }) => this.call("engine.inspection.make", { body, genome, name });

  relatives = (/** @type {number} */ id) => this.call("engine.inspection.relatives", { id });
  /** @type {(id: number, limit?: number) => Promise<any[]>} */
  ancestors = (id, limit) => this.call("engine.inspection.ancestors", { id, limit });
  /** @type {(id: number, limit?: number) => Promise<any[]>} */
  line = (id, limit) => this.call("engine.inspection.line", { id, limit });

  /** @type {() => Promise<{fragment: string, caveat: string}>} */
  link = () => this.call("engine.session.link");
  file = () => this.#export("evo", "application/octet-stream");
  csv = () => this.#export("csv", "text/csv");
  exportChampion = (/** @type {"json" | "python"} */ form) =>
    this.#export(form, form === "json" ? "application/json" : "text/x-python");

  /**
   * @param {number} generation
   * @param {Seeking & {name?: string}} options
   */
  fork(generation, { name, ...seeking } = {}) {
    const task = async () => {
      const number = await this.open.call("engine.session.fork", { generation, name });
      return new Session(this.open.beside(this.open.store.sibling(), number)).load(true);
    };
    return this.#at(generation, task, seeking);
  }
}
