/** A run's place in the lead worker. Calls to it take turns, and it is set up again if the worker dies. */

import { InputError, PythonStopped } from "../python.js";

/** The key of Python's refusal that names the parts it needs: see py/evolarium/browser/engine/open_run.py. */
const ABSENT = "absent parts";
const MOST_DEATHS_IN_A_ROW = 3;

export class Desk {
  /** @type {import("./session.js").Info} Set by the first `flush`. */
  info = /** @type {any} */ (null);

  #pool;
  #python;
  #number;
  #isSpoilt = false;
  #isClosed = false;
  #playSeconds = 0;
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();

  /**
   * @param {import("./pool.js").Pool} pool
   * @param {import("../storage/run-store.js").Keeper} keeper
   * @param {import("../python.js").Python} python
   * @param {number} number Python's number for the desk.
   */
  constructor(pool, keeper, python, number) {
    this.#pool = pool;
    this.keeper = keeper;
    this.#python = python;
    this.#number = number;
  }

  /**
   * A desk for a run that this one's worker has just opened.
   * @param {import("../storage/run-store.js").Keeper} keeper
   * @param {number} number
   */
  beside(keeper, number) {
    return new Desk(this.#pool, keeper, this.#python, number);
  }

  /**
   * Do a task after those before it, and so between two generations. It starts over if the worker dies.
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  turn(task) {
    const turn = this.#lastTurn.then(async () => {
      for (let deaths = 1; ; deaths++) {
        if (this.#isClosed) throw new InputError("This run has been closed.");
        try {
          if (this.#python.failure || this.#isSpoilt) await this.#recover();
          return await task();
        } catch (error) {
          if (!(error instanceof PythonStopped) || deaths === MOST_DEATHS_IN_A_ROW) throw error;
        }
      }
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /**
   * Call Python about this run, and lend it the stored parts that it turns out to need.
   * @param {string} name
   * @param {Record<string, unknown>} keywords
   */
  async call(name, keywords = {}) {
    const desk = this.#number;
    let hasLent = false;
    try {
      for (;;) {
        try {
          return await this.#python.call(name, { desk, ...keywords });
        } catch (error) {
          if (!(error instanceof InputError && error.key === ABSENT)) throw error;
          hasLent = true;
          await this.#python.call("engine.session.lend", {
            desk,
            parts: await this.keeper.read(error.message.split(" ")),
          });
        }
      }
    } finally {
      if (hasLent) await this.#python.call("engine.session.give_back", { desk });
    }
  }

  /** Take from Python all that a new worker would need to go on. */
  async flush() {
    const { info, parts } = await this.call("engine.session.flush");
    this.keeper.accept(parts);
    this.info = info;
  }

  /** @param {{count?: number, stopWhenSolved?: boolean, past?: boolean}} options */
  async advance({ count = Number.MAX_SAFE_INTEGER, stopWhenSolved = false, past = false }) {
    const job = { desk: this.#number, past };
    try {
      const playSeconds = this.#playSeconds;
      const report = await this.#pool.advance(this.#python, job, { count, stopWhenSolved, playSeconds });
      this.#playSeconds = report.playSeconds;
      return report;
    } catch (error) {
      // The run may have been left halfway through a generation.
      this.#isSpoilt ||= !past;
      throw error;
    }
  }

  /** Go on as a fork, under a new id, of a run that another tab has taken. It must just have been flushed. */
  async branch() {
    await this.keeper.detach();
    await this.#recover();
    await this.call("engine.session.branch", { label: "fork" });
    await this.flush();
  }

  /** Every change is flushed as it is made, so the generations since the last flush come out the same again. */
  async #recover() {
    this.#isSpoilt = true;
    await this.#leave();
    this.#python = this.#pool.lead;
    this.#number = await this.#python.call("engine.session.prepare", { sizes: this.keeper.sizes });
    let { generation } = await this.call("engine.session.reopen", { name: this.info.name });
    while (generation < this.info.generation) {
      ({ generation } = (await this.advance({ count: this.info.generation - generation })).standing);
    }
    this.#isSpoilt = false;
  }

  /** After the turns that are waiting. */
  async close() {
    this.#lastTurn = this.#lastTurn.then(() => {
      this.#isClosed = true;
      return this.#leave();
    });
    await this.#lastTurn;
  }

  async #leave() {
    await this.#python.call("engine.session.close", { desk: this.#number }).catch(() => {});
  }
}
