/** One open run, for a page. docs/lab-engine.md describes every member. */

import { PythonStopped } from "../python.js";
import { ConflictError, StorageError } from "../storage/run-library.js";
import { Keeper } from "../storage/run-store.js";

/**
 * @typedef {{generation: number, digest: string, shares: Record<string, number>} & Record<string, any>} GenerationRecord
 * @typedef {{id: number, generation: number, value: number} | null} Feat
 * @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void}} Seeking
 *
 * @typedef {object} Info
 * @property {string} name
 * @property {string} world
 * @property {number} seed
 * @property {number} generation
 * @property {boolean} solved
 * @property {string} digest
 * @property {any[]} settings
 * @property {{generation: number, values: Record<string, any>}[]} changes
 * @property {{generation: number, type: "put" | "cull" | "burst", id?: number, strength?: number}[]} interventions
 * @property {{name: string, generation: number} | null} parent
 * @property {{generation: number, reason: string} | null} cutoff
 * @property {{generation: number, id: number, scores: Record<string, number>} | null} champion
 * @property {{best: Feat, survivor: Feat}} records
 */

const AUTOSAVE_MS = 3000;
/** A large run waits longer: this many times as long as a save takes. */
const WORK_PER_SAVE = 20;
const SPEED_WINDOW_MS = 2000;
/** More generations than Python does in one call, however quick they are. */
const SINGLE_STEPS = 500;
const TAKEN_OVER =
  "Another tab has taken over this run. This tab goes on with a fork, which is stored once it has something new.";

/** Fires "change" when any of its properties has changed. */
export class Session extends EventTarget {
  /** @type {"paused" | "running" | "closed"} */
  state = "paused";
  /** @type {Error | null} */
  error = null;
  /** @type {GenerationRecord[]} */
  history = [];
  target = 0;
  speed = 0;
  saveError = "";
  notice = "";
  /** @type {{generation: number, digest: string} | null} What a link says that this run will come to. */
  promised = null;

  #desk;
  #library;
  #isDirty = false;
  #nextSave = 0;
  #stopWhenSolved = true;
  /** Up to this generation, each is asked for by itself. */
  #singleUntil = 0;
  /** @type {Promise<void> | null} */
  #running = null;
  /** @type {Promise<unknown>} */
  #lastSeek = Promise.resolve();
  #listening = new AbortController();

  /**
   * @param {import("./open-run.js").Desk} desk
   * @param {import("../storage/run-library.js").Library} library
   */
  constructor(desk, library) {
    super();
    this.#desk = desk;
    this.#library = library;
  }

  /**
   * @param {import("./open-run.js").Desk} desk
   * @param {import("../storage/run-library.js").Library} library
   * @param {{store?: boolean}} options Whether to store it now, and not only once it changes.
   */
  static async at(desk, library, { store = false } = {}) {
    const session = new Session(desk, library);
    session.history = await desk.call("engine.session.history");
    await desk.flush();
    session.#isDirty = store;
    await session.#store();
    // A hidden tab may be frozen or discarded without another word.
    const { signal } = session.#listening;
    document.addEventListener("visibilitychange", () => document.hidden && session.save().catch(() => {}), {
      signal,
    });
    // A page in the back/forward cache cannot hold a lock.
    addEventListener("pagehide", () => desk.keeper.close(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && session.#reclaim(), { signal });
    return session;
  }

  get id() {
    return this.#desk.keeper.id;
  }

  get info() {
    return this.#desk.info;
  }

  get savedAt() {
    return this.#desk.keeper.savedAt;
  }

  /** Where it is running to, if it is. Plain data, which can outlive the page and be given to `pursue`. */
  get goal() {
    if (this.state !== "running" || this.#hasArrived) return undefined;
    return { target: this.target, stopWhenSolved: this.#stopWhenSolved, promised: this.promised };
  }

  /** @param {NonNullable<Session["goal"]>} goal */
  async pursue({ target, stopWhenSolved, promised }) {
    if (stopWhenSolved && this.info.solved) return;
    this.promised = promised;
    await this.run(target - this.info.generation, { stopWhenSolved });
  }

  /** Recompute the generations that were finished after the last save, and save them at the end. @param {number} generation */
  catchUp(generation) {
    this.#nextSave = Number.POSITIVE_INFINITY;
    return this.run(generation - this.info.generation, { stopWhenSolved: false }).finally(() => {
      this.#nextSave = 0;
    });
  }

  /** @returns {Promise<void>} */
  run(count = Number.POSITIVE_INFINITY, { stopWhenSolved = true } = {}) {
    if (this.state === "closed") return Promise.resolve();
    this.target = this.info.generation + count;
    this.#stopWhenSolved = stopWhenSolved && !this.info.solved;
    if (this.#running) this.#announce();
    this.#running ??= this.#loop();
    return this.#running;
  }

  async pause() {
    this.target = this.info.generation;
    if (this.#running) this.#announce();
    await this.#running;
  }

  get #hasArrived() {
    return !(this.info.generation < this.target) || (this.#stopWhenSolved && this.info.solved);
  }

  /** Messages drive it, since a hidden tab gets no frames and only slow timers. */
  async #loop() {
    this.error = null;
    this.state = "running";
    // After the caller has `#running`, in case a listener calls `run` or `pause`.
    await Promise.resolve();
    this.#announce();
    let recent = [{ time: performance.now(), generation: this.info.generation }];
    try {
      // The target can be raised again during the last save.
      do {
        if (!this.#hasArrived) await this.#desk.turn(() => this.#advance());
        const now = { time: performance.now(), generation: this.info.generation };
        this.speed =
          (1000 * (now.generation - recent[0].generation)) / Math.max(now.time - recent[0].time, 1);
        recent = [...recent.filter(({ time }) => time > now.time - SPEED_WINDOW_MS), now];
        if (this.#hasArrived || now.time > this.#nextSave) await this.save();
        this.#announce();
      } while (!this.#hasArrived);
    } catch (error) {
      // The error shows only once the run has stopped, or a click on Try again could be lost.
      await this.save().catch(() => {});
      this.error = /** @type {Error} */ (error);
    }
    this.#running = null;
    this.target = this.info.generation;
    if (this.state === "running") this.state = "paused";
    this.#announce();
  }

  async #advance() {
    if (this.#hasArrived) return;
    const most = this.info.generation < this.#singleUntil ? 1 : Number.MAX_SAFE_INTEGER;
    const count = Math.ceil(Math.min(this.target - this.info.generation, most));
    let report;
    try {
      report = await this.#desk.advance({ count, stopWhenSolved: this.#stopWhenSolved });
    } catch (error) {
      // The generations that the call finished before it failed went with it. One at a time, they are kept.
      this.#singleUntil = this.info.generation + SINGLE_STEPS;
      if (count === 1 || error instanceof PythonStopped) throw error;
      return;
    }
    const { records, stride, standing } = report;
    // A closing tab has no time to save. While a save has failed, the stored run may lack a change.
    if (!this.saveError) await this.#desk.keeper.noteReached(Number(standing.generation));
    this.#desk.info = { ...this.info, ...standing };
    this.#isDirty = true;
    const ends = [1, this.info.generation];
    this.history = [...this.history, ...records].filter(
      ({ generation }) => generation % stride === 0 || ends.includes(generation),
    );
    const reached = records.find(({ generation }) => generation === this.promised?.generation);
    if (reached && reached.digest !== this.promised?.digest) {
      this.notice = `This is not the run that the link was made from: generation ${reached.generation} differs.`;
    }
  }

  async save() {
    try {
      await this.#desk.turn(async () => {
        if (!this.#isDirty) return;
        const start = performance.now();
        await this.#desk.flush();
        await this.#store();
        const now = performance.now();
        this.#nextSave = now + Math.max(AUTOSAVE_MS, WORK_PER_SAVE * (now - start));
      });
    } catch (error) {
      // Without a Python nothing can be saved, but how far the run came is noted already.
      if (!(error instanceof PythonStopped && this.savedAt))
        this.saveError ||= "The latest generations of this run are not saved.";
      throw error;
    }
  }

  async #store() {
    const { keeper } = this.#desk;
    try {
      if (this.#isDirty && this.info.generation) {
        await keeper.save(this.info).catch(async (error) => {
          if (!(error instanceof ConflictError)) throw error;
          await this.#branch();
          await keeper.save(this.info);
        });
      }
      this.#isDirty = false;
      this.saveError = "";
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.saveError = `This run is not saved. ${error.message} Export the run to keep it.`;
    }
    this.#announce();
  }

  async #branch() {
    await this.#desk.branch();
    this.notice = TAKEN_OVER;
  }

  /** If this fails, the next save finds out for itself whether another tab has saved the run. */
  #reclaim() {
    const task = async () => {
      if (await this.#desk.keeper.reclaim()) return;
      await this.#desk.flush();
      await this.#branch();
      await this.#store();
    };
    this.#desk.turn(task).catch(() => {});
  }

  async close() {
    if (this.state === "closed") return;
    await this.pause();
    await this.save().catch(() => {});
    this.state = "closed";
    this.#listening.abort();
    await this.#desk.close();
    await this.#desk.keeper.close();
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} keywords
   */
  #ask(name, keywords = {}) {
    return this.#desk.turn(() => this.#desk.call(name, keywords));
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} keywords
   */
  #edit(name, keywords) {
    return this.#desk.turn(async () => {
      await this.#desk.call(name, keywords);
      await this.#desk.flush();
      if (name !== "engine.session.rename") this.promised = null;
      this.#isDirty = true;
      await this.#store();
    });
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
    const atOnce = await this.#desk.turn(async () => {
      const generation = wanted ?? this.info.generation;
      const isAtHand = await this.#desk.call("engine.inspection.has", { generation });
      return isAtHand && { value: await task(generation) };
    });
    if (atOnce) return atOnce.value;
    const generation = Number(wanted);
    const seek = this.#lastSeek.then(async () => {
      for (;;) {
        const arrived = await this.#desk.turn(async () => {
          signal?.throwIfAborted();
          const share = await this.#desk.call("engine.inspection.seek", { generation });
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
    try {
      await this.#desk.advance({ past: true });
    } catch (error) {
      // A past that came out differently has left a cutoff, which is stored.
      await this.#desk.call("engine.inspection.give_up");
      await this.#desk.flush();
      this.#isDirty = true;
      await this.#store();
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
      (generation) => this.#desk.call(name, { ...keywords, generation }),
      seeking,
    );
  }

  /**
   * @param {string} form
   * @param {string} type
   */
  async #export(form, type) {
    return new Blob([await this.#ask("engine.session.export", { form })], { type });
  }

  change = (/** @type {Record<string, unknown>} */ values) => this.#edit("engine.session.change", { values });
  rename = (/** @type {string} */ name) => this.#edit("engine.session.rename", { name });
  put = (/** @type {Uint8Array} */ specimen) => this.#edit("engine.session.put", { specimen });
  cull = (/** @type {number} */ id) => this.#edit("engine.session.cull", { id });
  /** @type {(strength?: number | string) => Promise<void>} */
  burst = (strength) => this.#edit("engine.session.burst", { strength });

  /** @type {(generation?: number | null, seeking?: Seeking) => Promise<{generation: number, members: any[]}>} */
  population = (generation, seeking) => this.#askAt("engine.inspection.population", { generation }, seeking);
  offspring = () => this.#ask("engine.inspection.offspring");
  /** @type {(generation: number, id: number) => Promise<any>} */
  individual = (generation, id) => this.#askAt("engine.inspection.individual", { generation, id });
  /** @type {(generation: number, id: number, episode?: number) => Promise<any>} */
  replay = (generation, id, episode) => this.#askAt("engine.inspection.replay", { generation, id, episode });
  /** @type {(generation: number, ids: number[], at?: number) => Promise<any[]>} */
  stills = (generation, ids, at) => this.#askAt("engine.inspection.stills", { generation, ids, at });
  /** @type {(generation?: number, episode?: number) => Promise<any>} */
  champion = (generation, episode) => this.#ask("engine.inspection.champion", { generation, episode });
  /** @type {(generation?: number, id?: number) => Promise<Uint8Array>} */
  specimen = (generation, id) =>
    generation && id
      ? this.#askAt("engine.inspection.specimen", { generation, id })
      : this.#ask("engine.inspection.specimen", { generation });
  /** @type {(genes: {body?: unknown, genome?: unknown, name?: string}) => Promise<Uint8Array>} */
  make = ({ body, genome, name }) => this.#ask("engine.inspection.make", { body, genome, name });

  relatives = (/** @type {number} */ id) => this.#ask("engine.inspection.relatives", { id });
  /** @type {(id: number, limit?: number) => Promise<any[]>} */
  ancestors = (id, limit) => this.#ask("engine.inspection.ancestors", { id, limit });
  /** @type {(id: number, limit?: number) => Promise<any[]>} */
  line = (id, limit) => this.#ask("engine.inspection.line", { id, limit });

  /** @type {() => Promise<{fragment: string, caveat: string}>} */
  link = () => this.#ask("engine.session.link");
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
      const number = await this.#desk.call("engine.session.fork", { generation, name });
      return Session.at(this.#desk.beside(new Keeper(this.#library), number), this.#library, { store: true });
    };
    return this.#at(generation, task, seeking);
  }
}
