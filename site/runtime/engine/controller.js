/** Runs, pauses, changes and saves one open run. docs/reference/engine.md describes every member. */

import { PythonStopped } from "../python.js";
import { StorageError, StorageFull } from "../storage/database.js";
import { ConflictError } from "../storage/run-library.js";

/**
 * @typedef {{generation: number, digest: string, shares: Record<string, number>} & Record<string, any>} GenerationRecord
 * @typedef {{id: number, generation: number, value: number} | null} RecordHolder
 *
 * @typedef {object} Need A part of a run that is a person's own code. A "program" is a world that only Python can give.
 * @property {"world" | "formula" | "operators" | "program"} kind
 * @property {string} name Of its file.
 * @property {string} [text] A formula's, which the run records.
 * @property {string} [world] The one that a formula is for.
 *
 * @typedef {object} Info
 * @property {string} name
 * @property {string} world
 * @property {any} about The world, as `engine.worlds` describes one.
 * @property {Need[]} needs
 * @property {number} seed
 * @property {string[]} measures What the world scores beside fitness, its headline first.
 * @property {number} generation
 * @property {boolean} solved
 * @property {string} digest
 * @property {any[]} settings
 * @property {{generation: number, values: Record<string, any>}[]} changes
 * @property {{generation: number, type: "put" | "found" | "cull" | "burst" | "event", id?: number, name?: string, strength?: number, step?: number, values?: number[]}[]} interventions
 * @property {boolean} lasting Its world decides who breeds, so it has no episodes and no selection.
 * @property {Record<string, string>} speciesNames
 * @property {{name: string, generation: number} | null} parent
 * @property {{generation: number, reason: string} | null} cutoff
 * @property {{generation: number, id: number, scores: Record<string, number>} | null} champion
 * @property {{best: RecordHolder, survivor: RecordHolder}} records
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
export class Controller extends EventTarget {
  /** @type {"paused" | "running" | "closed"} */
  state = "paused";
  /** @type {Error | null} */
  error = null;
  /** @type {GenerationRecord[]} */
  history = [];
  target = 0;
  speed = 0;
  /** The most generations a second. With any limit, "change" fires after each generation. */
  pace = Number.POSITIVE_INFINITY;
  saveError = "";
  notice = "";
  /** @type {{generation: number, digest: string} | null} What a link says that this run will come to. */
  expected = null;

  #isDirty = false;
  #nextSave = 0;
  #stopWhenSolved = true;
  /** Up to this generation, each is asked for by itself. */
  #singleUntil = 0;
  /** @type {Promise<void> | null} */
  #running = null;
  /** @type {((value?: unknown) => void) | undefined} Ends the wait that `pace` calls for. */
  #wake;
  #listening = new AbortController();

  /** @param {import("./open-run.js").OpenRun} open */
  constructor(open) {
    super();
    this.open = open;
  }

  /** Read the run from Python. @param {boolean} storeNow If not, it is stored only once it changes. */
  async load(storeNow) {
    this.history = await this.open.call("engine.session.history");
    await (storeNow ? this.storeChanges() : this.open.flush());
    // A hidden tab may be frozen or discarded without another word.
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => document.hidden && this.save().catch(() => {}), {
      signal,
    });
    // A page in the back/forward cache cannot hold a lock.
    addEventListener("pagehide", () => this.open.store.close(), { signal });
    // A worker that frames share outlives this page.
    addEventListener("pagehide", ({ persisted }) => persisted || this.open.leave(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#reclaim(), { signal });
    this.code?.addEventListener("change", () => this.#announce(), { signal });
    return this;
  }

  get id() {
    return this.open.store.id;
  }

  get info() {
    return this.open.info;
  }

  get code() {
    return this.open.code;
  }

  /** Whether it has code of its own that is not running. It can then be looked at, but cannot go on. */
  get lacksCode() {
    return this.open.lacksCode;
  }

  /**
   * Only for when the person has asked.
   * @param {import("./own-code.js").CodeFile[]} [files] Stored with the run, once it opens with them.
   * @param {import("./own-code.js").OwnCode} [earlier] Other code, whose sandbox it can have.
   */
  async runCode(files, earlier) {
    const { code } = this;
    if (!code) return;
    [code.files, this.error] = [files ?? code.files, null];
    await code.run(earlier);
    this.open.reopen();
    try {
      // What was finished after the last save could not be recomputed until now.
      const { reached } = this.open.store;
      if (reached > this.info.generation) await this.catchUp(reached);
      else await this.open.turn(() => this.storeChanges());
    } catch (error) {
      code.stop();
      throw error;
    }
  }

  get savedAt() {
    return this.open.store.savedAt;
  }

  /** Where it is running to, if it is. Plain data, which can outlive the page and be given to `resume`. */
  get goal() {
    if (this.state !== "running" || this.#hasArrived) return undefined;
    return { target: this.target, stopWhenSolved: this.#stopWhenSolved, expected: this.expected };
  }

  /** @param {NonNullable<Controller["goal"]>} goal */
  async resume({ target, stopWhenSolved, expected }) {
    if (this.lacksCode || (stopWhenSolved && this.info.solved)) return;
    this.expected = expected;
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
    this.#wake?.();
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
        const due = performance.now() + 1000 / this.pace;
        if (!this.#hasArrived) await this.open.turn(() => this.#advance());
        const now = { time: performance.now(), generation: this.info.generation };
        this.speed =
          (1000 * (now.generation - recent[0].generation)) / Math.max(now.time - recent[0].time, 1);
        recent = [...recent.filter(({ time }) => time > now.time - SPEED_WINDOW_MS), now];
        if (this.#hasArrived || now.time > this.#nextSave) await this.save();
        this.#announce();
        const spare = this.#hasArrived || document.hidden ? 0 : due - performance.now();
        if (spare > 0)
          await new Promise((wake) => {
            this.#wake = wake;
            setTimeout(wake, spare);
          });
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
    const isSingle = this.code || Number.isFinite(this.pace) || this.info.generation < this.#singleUntil;
    const most = isSingle ? 1 : Number.MAX_SAFE_INTEGER;
    const count = Math.ceil(Math.min(this.target - this.info.generation, most));
    let report;
    try {
      report = await this.open.advance({ count, stopWhenSolved: this.#stopWhenSolved });
    } catch (error) {
      // The generations that the call finished before it failed went with it. One at a time, they are kept.
      this.#singleUntil = this.info.generation + SINGLE_STEPS;
      if (count === 1 || error instanceof PythonStopped) throw error;
      return;
    }
    const { records, stride, info } = report;
    // A closing tab has no time to save. While a save has failed, the stored run may lack a change.
    if (!this.saveError) await this.open.store.noteReached(Number(info.generation));
    this.open.info = { ...this.info, ...info };
    this.#isDirty = true;
    const ends = [1, this.info.generation];
    this.history = [...this.history, ...records].filter(
      ({ generation }) => generation % stride === 0 || ends.includes(generation),
    );
    const reached = records.find(({ generation }) => generation === this.expected?.generation);
    if (reached && reached.digest !== this.expected?.digest) {
      this.notice = `This is not the run that the link was made from: generation ${reached.generation} differs.`;
    }
  }

  async save() {
    try {
      await this.open.turn(async () => {
        if (!this.#isDirty) return;
        const start = performance.now();
        await this.storeChanges();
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
    const { store } = this.open;
    try {
      if (this.#isDirty && this.info.generation) {
        await store.save(this.info, this.code?.files).catch(async (error) => {
          if (!(error instanceof ConflictError)) throw error;
          await this.#branch();
          await store.save(this.info, this.code?.files);
        });
      }
      this.#isDirty = false;
      this.saveError = "";
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      const advice = error instanceof StorageFull ? " Delete a stored run to make room." : "";
      this.saveError = `This run is not saved. ${error.message}${advice} Export the run to keep it.`;
    }
    this.#announce();
  }

  async #branch() {
    await this.open.branch();
    this.notice = TAKEN_OVER;
  }

  /** If this fails, the next save finds out for itself whether another tab has saved the run. */
  #reclaim() {
    const task = async () => {
      if (await this.open.store.reclaim()) return;
      await this.open.flush();
      await this.#branch();
      await this.#store();
    };
    this.open.turn(task).catch(() => {});
  }

  async close() {
    if (this.state === "closed") return;
    await this.pause();
    await this.save().catch(() => {});
    this.state = "closed";
    this.#listening.abort();
    await this.open.close();
    await this.open.store.close();
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** Within a turn: take what has changed from Python, and store it. */
  async storeChanges() {
    await this.open.flush();
    this.#isDirty = true;
    await this.#store();
  }

  /** @param {string} name @param {Record<string, unknown>} keywords */
  #edit(name, keywords) {
    return this.open.turn(async () => {
      await this.open.call(`engine.session.${name}`, keywords);
      if (name !== "rename" && name !== "name_species") this.expected = null;
      await this.storeChanges();
    });
  }

  change = (/** @type {Record<string, unknown>} */ values) => this.#edit("change", { values });
  rename = (/** @type {string} */ name) => this.#edit("rename", { name });
  put = (/** @type {Uint8Array} */ specimen) => this.#edit("put", { specimen });
  cull = (/** @type {number} */ id) => this.#edit("cull", { id });
  /** @type {(strength?: number | string) => Promise<void>} */
  burst = (strength) => this.#edit("burst", { strength });
  /** @type {(name: string, values?: (number | string)[], step?: number) => Promise<void>} */
  event = (name, values, step) => this.#edit("event", { name, values, step });
  /** @type {(changes: object[], events: object[]) => Promise<void>} */
  schedule = (changes, events) => this.#edit("schedule", { changes, events });
  /** @type {(species: number, name: string) => Promise<void>} */
  nameSpecies = (species, name) => this.#edit("name_species", { species, name });
}
