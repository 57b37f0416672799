/** The runs that this browser has stored, and the person's other things, in IndexedDB. */

import { InputError } from "../python.js";
import { Database, StorageError, StorageFull, UNDO_MS } from "./database.js";

/**
 * @typedef {object} Entry What a list shows of a stored run.
 * @property {string} id
 * @property {string} name
 * @property {string} world
 * @property {number} seed
 * @property {number} generation
 * @property {number} unseen The champion's fitness.
 * @property {number} bytes
 * @property {number} savedAt In ms since 1970, like `deletedAt`.
 * @property {number} [deletedAt]
 * @property {import("../engine/own-code.js").CodeFile[]} [code] A person's own, which the run needs.
 * @property {number} [reached] A generation that was finished after the last save. Opening the run recomputes it.
 */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const MAX_NAME_LENGTH = 200;
const RUN_TABLES = ["runs", "sizes", "parts"];

/** Another tab has saved a run since this one read it. */
export class ConflictError extends StorageError {}

export const CLEARED = "The browser has cleared the earlier part of this run.";

/** Every key that opens with `first`: in IndexedDB's order, an array comes after any text. */
const under = (/** @type {string} */ first) => IDBKeyRange.bound([first], [first, []]);

/** Fires "change" when this tab or another has changed what is stored. */
export class RunLibrary extends EventTarget {
  #database;
  #isLasting;
  /** @type {Set<string>} The runs that this tab has claimed, where there are no Web Locks. */
  #claimed = new Set();

  /** @param {"lab" | "figures"} name A figure's run is kept only for a while. */
  constructor(name) {
    super();
    this.#isLasting = name === "lab";
    this.#database = new Database(name, [...RUN_TABLES, "kept"], () =>
      this.dispatchEvent(new Event("change")),
    );
  }

  /**
   * @param {{deleted?: boolean}} options Whether to list those that can be restored instead.
   * @returns {Promise<Entry[]>} The latest first.
   */
  async list({ deleted = false } = {}) {
    /** @type {Entry[]} */
    const entries = await this.#database.use((database) => database.getAll("runs"));
    const expiry = Date.now() - UNDO_MS;
    await this.#purge(entries, expiry);
    return entries
      .filter(({ deletedAt = 0 }) => (deleted ? deletedAt >= expiry : !deletedAt))
      .map((entry) => ({ ...entry, generation: entry.reached ?? entry.generation }))
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  async rename(id, name) {
    if ([...name].length > MAX_NAME_LENGTH) {
      throw new InputError(`a name can have at most ${MAX_NAME_LENGTH} characters`, "name");
    }
    await this.#amend(id, { name });
  }

  /** @param {string} id */
  remove(id) {
    return this.#amend(id, { deletedAt: Date.now() });
  }

  /** @param {string} id */
  restore(id) {
    return this.#amend(id, { deletedAt: undefined });
  }

  /**
   * @param {string} kind Such as "preset".
   * @param {string} name
   * @param {unknown} value
   */
  keep(kind, name, value) {
    return this.#database.write(["kept"], (writing) =>
      writing.objectStore("kept").put({ name, value }, [kind, name]),
    );
  }

  /**
   * @param {string} kind
   * @returns {Promise<{name: string, value: any}[]>}
   */
  kept(kind) {
    return this.#database.use((database) => database.getAll("kept", under(kind)));
  }

  /**
   * @param {string} kind
   * @param {string} name
   */
  discard(kind, name) {
    return this.#database.write(["kept"], (writing) => writing.objectStore("kept").delete([kind, name]));
  }

  /**
   * Become the only one, in any tab, who may write a run. The browser lets go when the tab closes.
   * @param {string} id
   * @returns {Promise<(() => Promise<unknown>) | null>} A function that lets go, or null if another has it.
   */
  claim(id) {
    return new Promise((answer) => {
      // Plain HTTP has no Web Locks. Two tabs may then both have a run, and the later to save goes on as a fork.
      if (!navigator.locks) {
        if (this.#claimed.has(id)) return answer(null);
        this.#claimed.add(id);
        return answer(async () => this.#claimed.delete(id));
      }
      /** @type {Promise<unknown>} */
      const held = navigator.locks
        .request(`${this.#database.name}/${id}`, { ifAvailable: true }, (lock) => {
          if (!lock) return answer(null);
          return new Promise((release) =>
            answer(() => {
              release(undefined);
              return held;
            }),
          );
        })
        .catch(() => answer(null));
    });
  }

  /**
   * A run's entry and the sizes of its parts; with `whole`, the parts too, all as of one save.
   * @param {string} id
   * @param {boolean} whole
   * @returns {Promise<{entry?: Entry, sizes: Record<string, number>, parts: Map<string, Bytes>}>}
   */
  look(id, whole) {
    return this.#database.use(async (database) => {
      const reading = database.transaction(RUN_TABLES);
      const [entry, sizes, keys, contents] = await Promise.all([
        reading.objectStore("runs").get(id),
        reading.objectStore("sizes").get(id),
        whole ? reading.objectStore("parts").getAllKeys(under(id)) : [],
        whole ? reading.objectStore("parts").getAll(under(id)) : [],
        reading.done,
      ]);
      const names = /** @type {string[][]} */ (keys).map(([, name]) => name);
      return { entry, sizes, parts: new Map(names.map((name, place) => [name, contents[place]])) };
    });
  }

  /**
   * @param {string} id
   * @param {string} name
   * @returns {Promise<Bytes>}
   */
  async part(id, name) {
    const content = await this.#database.use((database) => database.get("parts", [id, name]));
    if (!content) throw new StorageError(CLEARED);
    return content;
  }

  /**
   * Add, replace and drop (null) parts of a run, all or none.
   * @param {Entry} entry
   * @param {Record<string, number>} sizes Of all its parts afterwards.
   * @param {Map<string, Bytes | null>} parts
   * @param {number | null} previous The `savedAt` of the save that this one builds on, if there is one.
   */
  async append(entry, sizes, parts, previous) {
    const isNew = previous === null;
    const attempt = () =>
      this.#database.write(RUN_TABLES, async (writing) => {
        const [runs, allSizes, allParts] = RUN_TABLES.map((store) => writing.objectStore(store));
        if (!isNew) {
          const stored = await runs.get(entry.id);
          if (!stored) throw new StorageError(CLEARED);
          // The lock is not enough: WebKit takes it from a page that goes into the back/forward cache.
          if (stored.savedAt !== previous) throw new ConflictError("Another tab has saved this run.");
        }
        // Each is awaited, so that a failure leaves no other request to reject unheard.
        for (const [name, content] of parts) {
          await (content ? allParts.put(content, [entry.id, name]) : allParts.delete([entry.id, name]));
        }
        await allSizes.put(sizes, entry.id);
        await runs.put(entry, entry.id);
      });
    if (isNew && this.#isLasting) navigator.storage?.persist?.().catch(() => {});
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof StorageFull)) throw error;
      await this.#purge(
        await this.#database.use((database) => database.getAll("runs")),
        Number.POSITIVE_INFINITY,
      );
      await attempt();
    }
  }

  /**
   * Note how far a run has come since a save. It is so small a write that it can follow every generation.
   * @param {string} id
   * @param {number} savedAt
   * @param {number} generation
   */
  noteReached(id, savedAt, generation) {
    return this.#database.use(async (database) => {
      const { store, done } = database.transaction("runs", "readwrite", { durability: "relaxed" });
      /** @param {Entry | undefined} entry */
      const update = (entry) =>
        entry?.savedAt === savedAt &&
        store.put({ ...entry, reached: Math.max(entry.reached ?? 0, generation) }, id);
      await Promise.all([store.get(id).then(update), done]);
    });
  }

  /**
   * @param {Entry[]} entries
   * @param {number} deletedBefore
   */
  async #purge(entries, deletedBefore) {
    for (const { id } of entries.filter(({ deletedAt }) => deletedAt && deletedAt < deletedBefore)) {
      await this.#database.write(RUN_TABLES, async (writing) => {
        if (!(await writing.objectStore("runs").get(id))?.deletedAt) return;
        for (const store of RUN_TABLES)
          await writing.objectStore(store).delete(store === "parts" ? under(id) : id);
      });
    }
  }

  /**
   * @param {string} id
   * @param {Partial<Entry>} fields
   */
  async #amend(id, fields) {
    const release = await this.claim(id);
    if (!release) throw new StorageError("That run is open, here or in another tab.");
    try {
      await this.#database.write(["runs"], async (writing) => {
        const entry = await writing.objectStore("runs").get(id);
        if (!entry) throw new StorageError("That run is no longer stored in this browser.");
        await writing.objectStore("runs").put({ ...entry, ...fields }, id);
      });
    } finally {
      await release?.();
    }
  }
}
