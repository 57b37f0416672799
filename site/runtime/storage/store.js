/**
 * What a person has made, such as drafts or experiments, in IndexedDB. Each has an entry for a list, and a content.
 *
 * Nothing is changed in place: a save adds an entry with a new id, and drops the one that it replaces. So two tabs
 * that go on from one entry end with one each, and neither overwrites the other's. A save needs no read either, so it
 * is on its way before a closing tab can lose it.
 */
import { openDB } from "idb";

/** @typedef {{id: string, savedAt: number, deletedAt?: number} & Record<string, any>} Entry Times are in ms since 1970. */
/** @typedef {{entry: Entry, content: unknown, replaces: string[]}} Save */

const TABLES = ["entries", "contents"];
const UNDO_MS = 60 * 60 * 1000;

/** Fires "change" when this tab or another has changed it. A failure never rejects: it sets `problem`. */
export class Store extends EventTarget {
  /** Why the browser's storage failed, in words for the reader. What it did not take is held in memory. */
  problem = "";

  #name;
  #channel;
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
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
    // Every project on one GitHub Pages host shares its storage and its channels.
    this.#name = `evolarium-${name}`;
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.onmessage = () => this.#use((database) => this.#list(database));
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
    return this.#unsaved.get(id)?.content ?? this.#use((database) => database.get("contents", id));
  }

  /**
   * @param {Record<string, unknown>} fields Of the entry. @param {unknown} content @param {string} [replaced] An id.
   * @returns {{id: string, isStored: Promise<boolean>}}
   */
  save(fields, content, replaced) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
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

  /** All of the steps or none. @param {(writing: import("./run-library.js").Writing) => Promise<void>} steps */
  async #write(steps) {
    const isWritten = await this.#use(async (database) => {
      const writing = database.transaction(TABLES, "readwrite", { durability: "strict" });
      const stepped = steps(writing).catch((error) => {
        if (!writing.error) writing.abort();
        throw writing.error ?? error;
      });
      await Promise.all([stepped, writing.done]);
      this.#channel.postMessage(null);
      await this.#list(database);
      return true;
    });
    return Boolean(isWritten);
  }

  /** @param {import("idb").IDBPDatabase} database */
  async #list(database) {
    this.#stored = await database.getAll("entries");
    this.#announce();
  }

  /** @template T @param {(database: import("idb").IDBPDatabase) => Promise<T>} task */
  async #use(task) {
    try {
      this.#database ??= openDB(this.#name, 1, {
        upgrade: (database) => TABLES.map((table) => database.createObjectStore(table)),
        blocking: () => this.#disconnect(),
      });
      return await task(await this.#database);
    } catch (error) {
      this.#disconnect();
      const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
      this.problem = `This browser's storage is ${isFull ? "full" : "unavailable, as it can be in a private window"}.`;
      this.#announce();
    }
  }

  /** The next use connects afresh. */
  #disconnect() {
    this.#database?.then((database) => database.close()).catch(() => {});
    this.#database = undefined;
  }

  #announce() {
    if (this.problem && this.#unsaved.size) addEventListener("beforeunload", this.#askBeforeLeaving);
    else removeEventListener("beforeunload", this.#askBeforeLeaving);
    this.dispatchEvent(new Event("change"));
  }

  #askBeforeLeaving = (/** @type {Event} */ event) => event.preventDefault();
}
