/** Starts, opens and imports the Lab's runs. docs/lab-engine.md describes every member. */

import { Library } from "../storage/run-library.js";
import { Keeper } from "../storage/run-store.js";
import { Desk } from "./open-run.js";
import { Pool } from "./pool.js";
import { Session } from "./session.js";

export { InputError, PythonStopped } from "../python.js";
export { StorageError } from "../storage/run-library.js";

/** @typedef {{world: string, preset?: string, settings?: Record<string, unknown>}} Choice */

/** More than Python takes, so that it can refuse a larger settings file without the page reading it all. */
const SETTINGS_BYTES_READ = 1_000_000;
const OPEN_ELSEWHERE = "This run is open in another tab. This is a copy, which is stored once it changes.";

export class Engine {
  library = new Library();

  /** @param {{workers?: number}} options */
  constructor({ workers } = {}) {
    this.pool = new Pool(workers);
  }

  /** @returns {Promise<any[]>} */
  worlds() {
    return this.pool.lead.call("engine.session.worlds");
  }

  /**
   * @param {Choice} choice
   * @returns {Promise<any[]>}
   */
  settings({ world, preset, settings }) {
    return this.pool.lead.call("engine.session.settings", { world, preset, settings });
  }

  /**
   * @param {File} file
   * @param {string} world
   * @returns {Promise<Record<string, unknown>>}
   */
  async readSettings(file, world) {
    const content = await file.slice(0, SETTINGS_BYTES_READ).arrayBuffer();
    return this.pool.lead.call("engine.session.settings_file", { content, name: file.name, world });
  }

  /** @param {Choice & {seed?: number | string, name?: string}} choice */
  async start({ world, seed, preset, settings, name }) {
    const { lead } = this.pool;
    return this.#session(
      lead,
      await lead.call("engine.session.start", { world, seed, preset, settings, name }),
    );
  }

  /** @param {File} file */
  async import(file) {
    const { lead } = this.pool;
    await lead.call("engine.session.check_size", { size: file.size, name: file.name });
    const number = await lead.call("engine.session.read_file", {
      content: await file.arrayBuffer(),
      name: file.name,
    });
    return this.#session(lead, number, true);
  }

  /**
   * @param {string} fragment
   * @returns {Promise<{caveat: string, session?: Session, generations?: number, specimen?: Uint8Array}>}
   */
  async follow(fragment) {
    const { lead } = this.pool;
    const { desk, digest, generations, specimen, caveat } = await lead.call("engine.session.follow", {
      fragment,
    });
    if (specimen) return { specimen, caveat };
    const session = await this.#session(lead, desk);
    if (digest) session.promised = { generation: generations, digest };
    return { session, generations, caveat };
  }

  /** @param {string} id */
  open(id) {
    return this.#open(id, false);
  }

  /**
   * @param {string} id
   * @param {boolean} asFork
   * @returns {Promise<Session>}
   */
  async #open(id, asFork) {
    const { lead } = this.pool;
    await lead.ready;
    const { keeper, name, reached } = await Keeper.open(this.library, id, asFork);
    const isCopy = keeper.id !== id;
    /** @type {Desk | undefined} */
    let desk;
    /** @type {Session | undefined} */
    let session;
    try {
      desk = new Desk(
        this.pool,
        keeper,
        lead,
        await lead.call("engine.session.prepare", { sizes: keeper.sizes }),
      );
      const { hasNewCutoff } = await desk.call("engine.session.reopen", { name });
      if (isCopy) await desk.call("engine.session.branch", { label: hasNewCutoff ? "fork" : "copy" });
      if (isCopy || !hasNewCutoff) session = await Session.at(desk, this.library);
      if (session && isCopy && !hasNewCutoff && navigator.locks) session.notice = OPEN_ELSEWHERE;
      else if (reached && !hasNewCutoff) await session?.catchUp(reached);
    } finally {
      if (!session) await Promise.all([desk?.close(), keeper.close()]);
    }
    // A run that was made under other rules is never written to again.
    return session ?? this.#open(id, true);
  }

  /**
   * @param {import("../python.js").Python} lead
   * @param {number} number
   */
  #session(lead, number, store = false) {
    return Session.at(new Desk(this.pool, new Keeper(this.library), lead, number), this.library, { store });
  }

  /** @param {Uint8Array} specimen */
  describe(specimen) {
    return this.pool.lead.call("engine.inspection.describe", { specimen });
  }

  /** @param {Uint8Array[]} specimens */
  race(specimens, episode = 0) {
    return this.pool.lead.call("engine.inspection.race", { specimens, episode });
  }

  /**
   * @param {Uint8Array} specimen
   * @returns {Promise<string>}
   */
  linkTo(specimen) {
    return this.pool.lead.call("engine.inspection.link_to", { specimen });
  }
}
