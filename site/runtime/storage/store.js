/**
 * What a person has made, such as drafts or experiments, in IndexedDB. Each has an entry for a list, and a content.
 *
 * Nothing is changed in place: a save adds an entry with a new id, and drops the one that it replaces. So two tabs
 * that go on from one entry end with one each, and neither overwrites the other's. A save needs no read either, so it
 * is on its way before a closing tab can lose it.
 */
import { Database, newId, UNDO_MS } from "./database.js";

/** @typedef {{id: string, savedAt: number, deletedAt?: number} & Record<string, any>} Entry Times are in ms since 1970. */
/** @typedef {{entry: Entry, content: unknown, replaces: string[]}} Save */

const TABLES = ["entries", "contents"];

/** Fires "change" when this tab or another has changed it. A failure never rejects: it sets `problem`. */
export class Store extends EventTarget {
  /** Why the browser's storage failed, in words for the reader. What it did not take is held in memory. */
  problem = "";

  #database;
  /** @type {Entry[]} */
  #stored = [];
  /** @type {Map<string, Save>} */
  #unsaved = new Map();
  /** @type {Promise<unknown> | undefined} */
  #persisting;

  /** @param {string} name */
  constructor(name) {
    super();
    this.#database = new Database(name, TABLES, () => this.#list().catch(this.#note));
  }

  /** The latest first, with those that are deleted and can still be restored. */
  get entries() {
    const saves = [...this.#unsaved.values()];
    const outdated = new Set(saves.flatMap(({ entry, replaces }) => [entry.id, ...replaces]));
    const stored = this.#stored.filter(({ id }) => !outdated.has(id));
    return [...saves.map(({ entry }) => entry), ...stored].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Read the entries. */
  async load() {
    await this.#purge(Date.now() - UNDO_MS);
  }

  /** @param {string} id @returns {Promise<any>} The content, if it is still there. */
  async read(id) {
    return (
      this.#unsaved.get(id)?.content ??
      this.#database.use((database) => database.get("contents", id)).catch(this.#note)
    );
  }

  /**
   * @param {Record<string, unknown>} fields Of the entry. @param {unknown} content @param {string} [replaced] An id.
   * @returns {{id: string, isStored: Promise<boolean>}}
   */
  save(fields, content, replaced) {
    const id = newId();
    const replaces = replaced ? [replaced, ...(this.#unsaved.get(replaced)?.replaces ?? [])] : [];
    if (replaced) this.#unsaved.delete(replaced);
    this.#unsaved.set(id, { entry: { ...fields, id, savedAt: Date.now() }, content, replaces });
    this.#persisting ??= navigator.storage?.persist?.().catch(() => {});
    return { id, isStored: this.#flush() };
  }

  /** @param {string} id */
  remove(id) {
    return this.#mark(id, Date.now());
  }

  /** @param {string} id */
  restore(id) {
    return this.#mark(id, undefined);
  }

  /** Try again what failed. If there is still no room, what was deleted goes for good. */
  async retry() {
    if (await this.#flush()) return;
    await this.#purge(Number.POSITIVE_INFINITY);
    await this.#flush();
  }

  async #flush() {
    const saves = [...this.#unsaved.values()];
    const isStored = await this.#write(async (writing) => {
      const [entries, contents] = TABLES.map((table) => writing.objectStore(table));
      // A failed request fails the transaction, which is where it is reported.
      const send = (/** @type {Promise<unknown>} */ request) => request.catch(() => {});
      for (const { entry, content, replaces } of saves) {
        send(entries.put(entry, entry.id));
        send(contents.put(content, entry.id));
        for (const id of replaces) for (const table of [entries, contents]) send(table.delete(id));
      }
      writing.commit();
    });
    for (const save of isStored ? saves : [])
      if (this.#unsaved.get(save.entry.id) === save) this.#unsaved.delete(save.entry.id);
    if (isStored) this.problem = "";
    this.#announce();
    return isStored;
  }

  /** @param {string} id @param {number | undefined} deletedAt */
  async #mark(id, deletedAt) {
    const save = this.#unsaved.get(id);
    if (save) {
      this.#unsaved.set(id, { ...save, entry: { ...save.entry, deletedAt } });
      await this.#flush();
      return;
    }
    await this.#write(async (writing) => {
      const entry = await writing.objectStore("entries").get(id);
      if (entry) await writing.objectStore("entries").put({ ...entry, deletedAt }, id);
    });
  }

  /** @param {number} deletedBefore */
  #purge(deletedBefore) {
    return this.#write(async (writing) => {
      for (const { id, deletedAt } of await writing.objectStore("entries").getAll())
        if (deletedAt < deletedBefore)
          for (const table of TABLES) await writing.objectStore(table).delete(id);
    });
  }

  /** Whether it was written. @param {(writing: import("./database.js").Writing) => Promise<void>} steps */
  #write(steps) {
    return this.#database
      .write(TABLES, steps)
      .then(() => true, this.#note)
      .then(Boolean);
  }

  async #list() {
    this.#stored = await this.#database.use((database) => database.getAll("entries"));
    this.#announce();
  }

  #note = (/** @type {Error} */ { message }) => {
    this.problem = message;
    this.#announce();
  };

  #announce() {
    if (this.problem && this.#unsaved.size) addEventListener("beforeunload", this.#askBeforeLeaving);
    else removeEventListener("beforeunload", this.#askBeforeLeaving);
    this.dispatchEvent(new Event("change"));
  }

  #askBeforeLeaving = (/** @type {Event} */ event) => event.preventDefault();
}
