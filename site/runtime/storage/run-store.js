/** The parts of one open run: in the library when it takes them, and in memory until then. */

import { newId, StorageError } from "./database.js";
import { CLEARED } from "./run-library.js";

/** @typedef {import("./run-library.js").Bytes} Bytes */

const MOST_LETTERS = 400;

/** The parts that a later save can rewrite: those without a number, and the last of each folder. @param {string[]} names */
function rewritable(names) {
  /** @param {string} name */
  const numberOf = (name) => Number(name.split("/")[1] ?? 0);
  const inOrder = names.toSorted((a, b) => numberOf(a) - numberOf(b));
  return [...new Map(inOrder.map((name) => [name.split("/")[0], name])).values()];
}

export class RunStore {
  /** @type {Record<string, number>} Of every part, stored or not. */
  sizes = {};
  /** @type {number | null} */
  savedAt = null;
  /** A generation that was finished after the save that it was opened from, or 0. */
  reached = 0;

  #library;
  /** @type {Map<string, Bytes | null>} Null stands for a part that is to be dropped. */
  #unsaved = new Map();
  /** @type {Record<string, Bytes>} The rewritable parts as this tab last saw them, in case another tab saves the run. */
  #own = {};
  /** @type {(() => Promise<unknown>) | null} */
  #release = null;

  /**
   * @param {import("./run-library.js").RunLibrary} library
   * @param {string} id
   */
  constructor(library, id = newId()) {
    this.#library = library;
    this.id = id;
  }

  /**
   * The store of a stored run; or of a copy of it, if that is asked for or another tab has the run.
   * @param {import("./run-library.js").RunLibrary} library
   * @param {string} id
   * @param {import("./run-library.js").RunLibrary} [copyFrom]
   */
  static async open(library, id, copyFrom) {
    const release = copyFrom ? null : await library.claim(id);
    const store = release ? new RunStore(library, id) : new RunStore(library);
    store.#release = release;
    try {
      const { entry, sizes, parts } = await (copyFrom ?? library).look(id, !release);
      if (!entry || entry.deletedAt) throw new StorageError("That run is no longer stored in this browser.");
      store.sizes = sizes;
      store.#unsaved = parts;
      store.savedAt = release ? entry.savedAt : null;
      store.#own = await store.read(rewritable(Object.keys(sizes)));
      store.reached = entry.reached ?? 0;
      return { store, name: entry.name, files: entry.code };
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** An empty store in the same library. */
  sibling() {
    return new RunStore(this.#library);
  }

  /** @param {Record<string, Bytes | null>} parts */
  accept(parts) {
    for (const [name, content] of Object.entries(parts)) {
      this.#unsaved.set(name, content);
      if (content) this.sizes[name] = content.length;
      else delete this.sizes[name];
    }
  }

  /**
   * @param {string[]} names
   * @returns {Promise<Record<string, Bytes>>}
   */
  async read(names) {
    const read = async (/** @type {string} */ name) => [
      name,
      this.#unsaved.get(name) ?? this.#own[name] ?? (await this.#library.part(this.id, name)),
    ];
    return Object.fromEntries(await Promise.all(names.map(read)));
  }

  /** @param {import("../engine/controller.js").Info} info @param {import("./run-library.js").Entry["code"]} code */
  async save({ name, world, seed, generation, champion }, code) {
    if (this.savedAt === null) this.#release ??= await this.#library.claim(this.id);
    const bytes = Object.values(this.sizes).reduce((sum, size) => sum + size, 0);
    const unseen = champion?.scores.fitness ?? Number.NaN;
    // It tells one save from another, so it has to rise even if the clock does not.
    const savedAt = Math.max(Date.now(), (this.savedAt ?? 0) + 1);
    // A person's code can make up an info, and the list of all runs has to survive it.
    const words = { name: `${name}`.slice(0, MOST_LETTERS), world: `${world}`.slice(0, MOST_LETTERS) };
    const numbers = { seed: Number(seed), generation: Number(generation), unseen: Number(unseen) };
    const entry = { id: this.id, ...words, ...numbers, bytes, savedAt, ...(code && { code }) };
    const own = await this.read(rewritable(Object.keys(this.sizes)));
    await this.#library.append(entry, this.sizes, this.#unsaved, this.savedAt);
    this.#unsaved.clear();
    this.#own = own;
    this.savedAt = savedAt;
  }

  /** If storage fails, the next save says so. @param {number} generation */
  async noteReached(generation) {
    if (this.savedAt) await this.#library.noteReached(this.id, this.savedAt, generation).catch(() => {});
  }

  /** Take the lock again after `close`. Returns false if another tab has the run, or has saved it meanwhile. */
  async reclaim() {
    if (this.savedAt === null) return true;
    this.#release ??= await this.#library.claim(this.id);
    if (!this.#release) return false;
    const { entry = this } = await this.#library.look(this.id, false);
    return entry.savedAt === this.savedAt;
  }

  /** Leave the stored run to another tab, and become an unsaved run with the parts that this tab knew. */
  async detach() {
    const { parts: stored } = await this.#library.look(this.id, true);
    /** @type {Map<string, Bytes>} */
    const parts = new Map();
    for (const name of Object.keys(this.sizes)) {
      const content = this.#unsaved.get(name) ?? this.#own[name] ?? stored.get(name);
      if (content) parts.set(name, content);
      // The other tab may have thinned the checkpoints, which only make the past quicker to reach.
      else if (!name.startsWith("checkpoints/")) throw new StorageError(CLEARED);
    }
    await this.close();
    this.sizes = Object.fromEntries([...parts].map(([name, { length }]) => [name, length]));
    this.#unsaved = parts;
    this.id = newId();
    this.savedAt = null;
  }

  /** Let go of the lock. */
  async close() {
    const release = this.#release;
    this.#release = null;
    await release?.();
  }
}
