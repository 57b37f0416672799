/** The parts of one open run: in the library when it takes them, and in memory until then. */

/** @typedef {import("./library.js").Bytes} Bytes */

export class Keeper {
  /** @type {Record<string, number>} Of every part, stored or not. */
  sizes = {};
  /** @type {number | null} */
  savedAt = null;

  #library;
  /** @type {Map<string, Bytes | null>} Null stands for a part that is to be dropped. */
  #unsaved = new Map();
  /** @type {(() => Promise<unknown>) | null} */
  #release = null;

  /**
   * @param {import("./library.js").Library} library
   * @param {string} id
   */
  constructor(library, id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)) {
    this.#library = library;
    this.id = id;
  }

  /**
   * The keeper of a stored run; or of a copy of it, if that is asked for or another tab has the run.
   * @param {import("./library.js").Library} library
   * @param {string} id
   * @param {boolean} copy
   */
  static async open(library, id, copy) {
    const release = copy ? null : await library.claim(id);
    const keeper = release ? new Keeper(library, id) : new Keeper(library);
    keeper.#release = release;
    try {
      const { entry, sizes, parts } = await library.look(id, !release);
      keeper.sizes = sizes;
      keeper.#unsaved = parts;
      keeper.savedAt = release ? entry.savedAt : null;
      return { keeper, name: entry.name };
    } catch (error) {
      await keeper.close();
      throw error;
    }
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
      this.#unsaved.get(name) ?? (await this.#library.part(this.id, name)),
    ];
    return Object.fromEntries(await Promise.all(names.map(read)));
  }

  /** @param {import("./session.js").Info} info */
  async save({ name, world, seed, generation, champion }) {
    const isNew = this.savedAt === null;
    if (isNew) this.#release ??= await this.#library.claim(this.id);
    const bytes = Object.values(this.sizes).reduce((sum, size) => sum + size, 0);
    const unseen = champion?.scores.fitness ?? 0;
    const entry = { id: this.id, name, world, seed, generation, unseen, bytes, savedAt: Date.now() };
    await this.#library.append(entry, this.sizes, this.#unsaved, isNew);
    this.#unsaved.clear();
    this.savedAt = entry.savedAt;
  }

  async close() {
    await this.#release?.();
  }
}
