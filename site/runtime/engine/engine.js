/** Starts, opens and imports runs, for the Lab and for figures. docs/reference/engine.md describes every member. */

import { Pool } from "../pool.js";
import { InputError } from "../python.js";
import { RunLibrary } from "../storage/run-library.js";
import { RunStore } from "../storage/run-store.js";
import { OpenRun } from "./open-run.js";
import { OwnCode } from "./own-code.js";
import { Session } from "./session.js";

/**
 * @typedef {{world: string, preset?: string, settings?: Record<string, unknown>, base?: Record<string, unknown>}} Choice
 *   `settings` take effect or are refused, and `base` values give way to them.
 * @typedef {import("./open-run.js").Options} Options
 */

/** More than Python takes, so that it can refuse a larger settings file without the page reading it all. */
const SETTINGS_BYTES_READ = 1_000_000;
const OPEN_ELSEWHERE = "This run is open in another tab. This is a copy, which is stored once it changes.";

export class Engine {
  /** @type {OwnCode | undefined} While this code runs, `call` goes to its sandbox, which knows its world. */
  code;

  /** @param {{workers?: number, library?: "lab" | "figures"}} options */
  constructor({ workers, library = "lab" } = {}) {
    this.pool = new Pool(workers);
    this.library = new RunLibrary(library);
  }

  /** @param {string} name @param {Record<string, unknown>} [keywords] */
  call(name, keywords) {
    return (this.code?.python ?? this.pool.primary).call(name, keywords);
  }

  /** @type {() => Promise<any[]>} */
  worlds = () => this.call("engine.forms.worlds");
  /** @type {(choice: Choice) => Promise<any[]>} */
  settings = ({ world, preset, settings, base }) =>
    this.call("engine.forms.settings", { world, preset, settings, base });
  describe = (/** @type {Uint8Array} */ specimen) => this.call("engine.inspection.describe", { specimen });
  race = (/** @type {Uint8Array[]} */ specimens, episode = 0) =>
    this.call("engine.inspection.race", { specimens, episode });
  /** @type {(specimen: Uint8Array) => Promise<string>} */
  linkTo = (specimen) => this.call("engine.inspection.link_to", { specimen });

  /** @param {File} file @param {string} world @returns {Promise<Record<string, unknown>>} */
  async readSettings(file, world) {
    const content = await file.slice(0, SETTINGS_BYTES_READ).arrayBuffer();
    return this.call("engine.forms.settings_file", { content, name: file.name, world });
  }

  /** @param {Choice & {seed?: number | string, name?: string, founder?: Uint8Array, keepsBrain?: boolean}} choice @param {Options} [options] */
  async start({ world, seed, preset, settings, base, name, founder, keepsBrain }, options) {
    const python = options?.code ? options.code.python : this.pool.primary;
    if (!python) throw new InputError("a new run of this code needs it to be running. Press Run first");
    const keywords = { world, seed, preset, settings, base, name, founder, keeps_brain: keepsBrain };
    const run = await python.call("engine.session.start", keywords);
    return this.#session(python, run, options).load(false);
  }

  /** @param {File} file @param {import("./own-code.js").CodeFile[]} [files] Its code, if that came with it. */
  async import(file, files) {
    const [{ primary }, { name, size }] = [this.pool, file];
    await primary.call("engine.session.check_size", { size, name });
    const run = await primary.call("engine.session.read_file", { content: await file.arrayBuffer(), name });
    return this.#session(primary, run, { code: files && new OwnCode(files) }).load(true);
  }

  /**
   * @param {string} fragment
   * @returns {Promise<{caveat: string, session?: Session, generations?: number, specimen?: Uint8Array}>}
   */
  async follow(fragment) {
    const { primary } = this.pool;
    const { run, digest, generations, specimen, caveat } = await primary.call("engine.session.follow", {
      fragment,
    });
    if (specimen) return { specimen, caveat };
    const session = await this.#session(primary, run).load(false);
    if (digest) session.expected = { generation: generations, digest };
    return { session, generations, caveat };
  }

  /**
   * @param {string} id
   * @param {Options & {from?: RunLibrary, asFork?: boolean}} options With `from`, it is copied from that library to this one.
   * @returns {Promise<Session>}
   */
  async open(id, options = {}) {
    const [{ primary }, { from, asFork }] = [this.pool, options];
    await primary.ready;
    const { store, name, files } = await RunStore.open(
      this.library,
      id,
      asFork ? (from ?? this.library) : from,
    );
    const isCopy = store.id !== id;
    /** @type {OpenRun | undefined} */
    let open;
    /** @type {Session | undefined} */
    let session;
    try {
      const run = await primary.call("engine.session.prepare", { sizes: store.sizes });
      const code = files && (options.code ?? new OwnCode(files));
      open = new OpenRun(this.pool, store, primary, run, { ...options, code });
      const { hasNewCutoff } = await open.call("engine.session.reopen", { name });
      const isOpenElsewhere = isCopy && !from && !hasNewCutoff;
      if (isOpenElsewhere || (isCopy && hasNewCutoff))
        await open.call("engine.session.branch", { label: hasNewCutoff ? "fork" : "copy" });
      if (isCopy || !hasNewCutoff) session = await new Session(open).load(Boolean(from));
      if (session && isOpenElsewhere) session.notice = OPEN_ELSEWHERE;
      else if (store.reached && !hasNewCutoff && !open.lacksCode) await session?.catchUp(store.reached);
    } finally {
      if (!session) await Promise.all([open?.close(), store.close()]);
    }
    // A run that was made under other rules is never written to again.
    return session ?? this.open(id, { ...options, asFork: true });
  }

  /** @param {import("../python.js").Python} primary @param {number} run @param {Options} [options] */
  #session(primary, run, options) {
    return new Session(new OpenRun(this.pool, new RunStore(this.library), primary, run, options));
  }
}
