/** Release 0.1.0 stored each experiment's journal among the Lab's things, with no entry to list it by. */
import { openDB } from "idb";

const [DATABASE, TABLE, PREFIX] = ["evolarium-lab", "kept", "experiment/"];

/**
 * Move them to a store.
 * @param {string} kind "compare" or "search". @param {import("../../../runtime/storage/store.js").Store} store
 * @param {(name: string, journal: Uint8Array) => Promise<Record<string, unknown>>} describe Gives an entry's fields.
 */
export async function migrate(kind, store, describe) {
  const database = await openIfPresent().catch(() => undefined);
  if (!database) return;
  try {
    const names = IDBKeyRange.bound([`${PREFIX}${kind}-`], [`${PREFIX}${kind}-\uffff`]);
    for (const key of /** @type {string[][]} */ (await database.getAllKeys(TABLE, names))) {
      const name = key[0].slice(PREFIX.length);
      const journal = (await database.get(TABLE, key))?.value;
      if (!journal) continue;
      const fields = { ...(await describe(name, journal)), isUndated: true };
      // Another tab, or an earlier try, may have got this far.
      const twin = store.entries.find((entry) => entry.name === name);
      if (await store.save(fields, journal, twin?.id).isStored) await database.delete(TABLE, key);
    }
  } finally {
    database.close();
  }
}

/** It rejects where there is no such database, which is the Lab's to make. */
async function openIfPresent() {
  return openDB(DATABASE, undefined, {
    upgrade(_database, _old, _new, making) {
      making.done.catch(() => {});
      making.abort();
    },
  });
}
