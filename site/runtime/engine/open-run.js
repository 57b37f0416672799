/**
 * A run's place in the primary worker. Calls to it take turns, and it is set up again if the worker dies.
 * A run of a person's own code moves to the sandbox while that code runs, and back, without it, once it has stopped.
 */

import { MOST_FAILURES_IN_A_ROW } from "../pool.js";
import { InputError, MissingParts, PythonStopped } from "../python.js";
import { taskQueue } from "../queue.js";
import { advance } from "./generation.js";
import { OwnCode } from "./own-code.js";

/**
 * @typedef {object} Options
 * @property {(run: OpenRun) => Promise<unknown>} [beforeAdvance] For a figure that changes the rules.
 * @property {OwnCode} [code] For a run of a person's own code.
 */

const NEEDS_CODE = "this needs the run’s code, which runs only once you press Run";

export class OpenRun {
  /** @type {import("./controller.js").Info} Set by the first `flush`. */
  info = /** @type {any} */ (null);

  /** Wall-clock seconds spent on trials so far: by the primary alone, and shared, with the splitting. */
  seconds = { alone: 0, shared: 0 };

  #pool;
  #options;
  #python;
  #number;
  #isStale = false;
  #isClosed = false;
  #playSeconds = 0;
  #inTurn = taskQueue();

  /**
   * @param {import("../pool.js").Pool} pool
   * @param {import("../storage/run-store.js").RunStore} store
   * @param {import("../python.js").Python} python
   * @param {number} number Python's number for the run.
   * @param {Options} [options]
   */
  constructor(pool, store, python, number, options) {
    this.#options = options;
    this.code = options?.code;
    this.#pool = pool;
    this.store = store;
    this.#python = python;
    this.#number = number;
  }

  /**
   * Another run that this one's worker has just opened.
   * @param {import("../storage/run-store.js").RunStore} store
   * @param {number} number
   */
  beside(store, number) {
    return new OpenRun(this.#pool, store, this.#python, number, { code: this.code });
  }

  get lacksCode() {
    return Boolean(this.code && !this.code.python);
  }

  requireCode() {
    if (this.lacksCode) throw new InputError(NEEDS_CODE);
  }

  /**
   * Do a task after those before it, and so between two generations. It starts over if the worker dies.
   * @template T
   * @param {() => Promise<T>} task
   * @param {{withoutCode?: boolean}} options For an answer that a person's code must have no hand in.
   * @returns {Promise<T>}
   */
  turn(task, { withoutCode = false } = {}) {
    return this.#inTurn(async () => {
      for (let deaths = 1; ; deaths++) {
        if (this.#isClosed) throw new InputError("This run has been closed.");
        const sandbox = withoutCode ? undefined : this.code?.python;
        const home = sandbox ?? this.#pool.primary;
        try {
          if (this.#python !== home || this.#isStale) await this.#recover(home);
          return await task();
        } catch (error) {
          if (!(error instanceof PythonStopped) || sandbox || deaths === MOST_FAILURES_IN_A_ROW) throw error;
        }
      }
    });
  }

  /**
   * Call Python about this run, and send it the stored parts that it turns out to need.
   * @param {string} name
   * @param {Record<string, unknown>} keywords
   */
  async call(name, keywords = {}) {
    const run = this.#number;
    let hasSent = false;
    try {
      for (;;) {
        try {
          return await this.#python.call(name, { run, ...keywords });
        } catch (error) {
          if (!(error instanceof MissingParts)) throw error;
          hasSent = true;
          await this.#python.call("engine.session.load_parts", {
            run,
            parts: await this.store.read(error.names),
          });
        }
      }
    } finally {
      if (hasSent) await this.#python.call("engine.session.unload_parts", { run });
    }
  }

  /** Take from Python all that a new worker would need to go on. */
  async flush() {
    const { info, parts } = await this.call("engine.session.flush");
    this.store.accept(parts);
    this.info = info;
    if (info.needs.length) this.code ??= new OwnCode([]);
  }

  /** @param {{count?: number, stopWhenSolved?: boolean, past?: boolean}} options */
  async advance({ count = Number.MAX_SAFE_INTEGER, stopWhenSolved = false, past = false }) {
    const job = { run: this.#number, past };
    this.requireCode();
    try {
      // The pool's workers have none of a person's code, so its trials are never shared.
      const playSeconds = this.code ? 0 : this.#playSeconds;
      await this.#options?.beforeAdvance?.(this);
      const report = await advance(this.#pool, this.#python, job, { count, stopWhenSolved, playSeconds });
      this.#playSeconds = report.playSeconds;
      if (report.sharedSeconds) this.seconds.shared += report.sharedSeconds;
      else this.seconds.alone += report.playSeconds * report.records.length;
      // Such code may never return again, and what it has finished could not then be recomputed.
      if (this.code && !past) await this.flush();
      return report;
    } catch (error) {
      // The run may have been left halfway through a generation.
      this.#isStale ||= !past;
      throw error;
    }
  }

  /** Go on as a fork, under a new id, of a run that another tab has taken. It must just have been flushed. */
  async branch() {
    await this.store.detach();
    await this.#recover(this.#python);
    await this.call("engine.session.branch", { label: "fork" });
    await this.flush();
  }

  /**
   * Every change is flushed as it is made, so the generations since the last flush come out the same again.
   * @param {import("../python.js").Python} home
   */
  async #recover(home) {
    this.#isStale = true;
    // It is not awaited, since a sandbox may be stuck in other code by now.
    this.leave();
    [this.#python, this.#number] = [home, 0];
    this.#number = await this.#python.call("engine.session.prepare", { sizes: this.store.sizes });
    let { generation } = await this.call("engine.session.reopen", { name: this.info.name });
    while (generation < this.info.generation) {
      ({ generation } = (await this.advance({ count: this.info.generation - generation })).info);
    }
    this.#isStale = false;
  }

  /** Open it afresh at its next turn, as when its code has been loaded again. */
  reopen() {
    this.#isStale = true;
  }

  /** After the turns that are waiting. */
  close() {
    return this.#inTurn(() => {
      this.#isClosed = true;
      return this.leave();
    });
  }

  /** Free it in Python at once. */
  async leave() {
    await this.#python.call("engine.session.close", { run: this.#number }).catch(() => {});
  }
}
