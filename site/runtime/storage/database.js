/** One IndexedDB database, with failures in words for the reader. */

import { openDB } from "idb";

/** @typedef {import("idb").IDBPTransaction<unknown, string[], "readwrite">} Writing */

/** How long something that was deleted can be restored. */
export const UNDO_MS = 60 * 60 * 1000;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Storage did not do as asked. The message is written for the reader. */
export class StorageError extends Error {
  name = "StorageError";
}

export class StorageFull extends StorageError {}

/** It tells its owner when this tab or another has changed it. */
export class Database {
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  #connection;
  #tables;
  #channel;
  #onChange;

  /** @param {string} name @param {string[]} tables @param {() => unknown} onChange */
  constructor(name, tables, onChange) {
    // Every project on one GitHub Pages host shares its storage, its locks and its channels.
    this.name = `evolarium-${name}`;
    this.#tables = tables;
    this.#channel = new BroadcastChannel(this.name);
    this.#channel.onmessage = this.#onChange = onChange;
  }

  /** @template T @param {(database: import("idb").IDBPDatabase) => Promise<T>} task */
  async use(task) {
    try {
      this.#connection ??= openDB(this.name, 1, {
        upgrade: (database) => this.#tables.map((table) => database.createObjectStore(table)),
        blocking: () => this.#disconnect(),
      });
      return await task(await this.#connection);
    } catch (cause) {
      if (cause instanceof StorageError) throw cause;
      this.#disconnect();
      if (/** @type {Error} */ (cause)?.name === "QuotaExceededError")
        throw new StorageFull("This browser's storage is full.", { cause });
      throw new StorageError("This browser's storage is unavailable, as it can be in a private window.", {
        cause,
      });
    }
  }

  /** All of the steps or none. @param {string[]} tables @param {(writing: Writing) => Promise<unknown>} steps */
  async write(tables, steps) {
    await this.use(async (database) => {
      const writing = database.transaction(tables, "readwrite", { durability: "strict" });
      const stepped = (async () => steps(writing))().catch((error) => {
        // A step that throws by itself would otherwise let the steps before it commit.
        if (!writing.error) writing.abort();
        throw writing.error ?? error;
      });
      for (const outcome of await Promise.allSettled([stepped, writing.done]))
        if (outcome.status === "rejected") throw outcome.reason;
    });
    this.#channel.postMessage(null);
    await this.#onChange();
  }

  /** The next use connects afresh. */
  #disconnect() {
    this.#connection?.then((database) => database.close()).catch(() => {});
    this.#connection = undefined;
  }
}
