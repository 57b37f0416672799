/** Hands an experiment's runs to the pool's workers, one run each at a time. */
import { MOST_FAILURES_IN_A_ROW, Pool } from "../../../runtime/pool.js";
import { PythonStopped } from "../../../runtime/python.js";

/** @typedef {{task?: Uint8Array | null, share: number}} Slot A worker's run, and how much of it is done. */

const IDLE_MS = 100;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Scheduler {
  #pool = new Pool();
  /** @type {Slot[]} The primary's comes first. */
  #slots = Array.from({ length: this.#pool.limit }, () => ({ share: 0 }));
  /** Counts starts and pauses, so that a worker can tell that its turn is over. */
  #turn = 0;
  #deaths = 0;
  /** @type {Promise<unknown>} */
  #settled = Promise.resolve();
  #call;
  #onProgress;

  /**
   * @param {(name: string, keywords?: object) => Promise<any>} call Calls the experiment's own functions.
   * @param {(isFinishedRun: boolean) => void} onProgress
   */
  constructor(call, onProgress) {
    this.#call = call;
    this.#onProgress = onProgress;
  }

  /** How much of the runs under way is done, in runs. */
  get underWay() {
    return this.#slots.reduce((sum, { share }) => sum + share, 0);
  }

  /** Work until the end, and give true, or until a pause. Runs that were under way go on where they were. */
  async work() {
    const turn = ++this.#turn;
    await this.#settled;
    const loops = this.#slots.map((slot, place) => this.#serve(slot, place, turn));
    this.#settled = Promise.allSettled(loops);
    try {
      await Promise.all(loops);
      return turn === this.#turn;
    } catch (error) {
      if (turn === this.#turn) throw error;
      return false;
    } finally {
      if (turn === this.#turn) this.stop();
    }
  }

  pause() {
    this.#turn += 1;
  }

  /** Free the workers. It settles once none of them can call the experiment again. */
  stop() {
    this.pause();
    this.#pool.release();
    return this.#settled;
  }

  /** @param {Slot} slot @param {number} place @param {number} turn */
  async #serve(slot, place, turn) {
    while (turn === this.#turn) {
      slot.task ??= await this.#call("ask");
      if (turn !== this.#turn) return;
      if (slot.task) await this.#advance(slot, place);
      // In a search, another's result can give rise to more work.
      else if (this.#slots.some(({ task }) => task)) await sleep(IDLE_MS);
      else return;
    }
  }

  /** A slot waits for its helper, and shares the primary if no more can be started. @param {Slot} slot @param {number} place */
  async #advance(slot, place) {
    const pool = this.#pool;
    pool.resize(place > 0);
    if (place > pool.helpers.length && pool.ready.length < pool.helpers.length) return sleep(IDLE_MS);
    const python = pool.helpers[place - 1] ?? pool.primary;
    const answer = await python
      .call("chapters.experiments.experiment.work", { task: slot.task })
      .catch((error) => {
        if (error instanceof PythonStopped && ++this.#deaths < MOST_FAILURES_IN_A_ROW) return 0;
        throw error;
      });
    if (typeof answer === "number") {
      slot.share = answer;
      return this.#onProgress(false);
    }
    await this.#call("tell", { result: answer });
    this.#deaths = pool.failures = slot.share = 0;
    this.#onProgress(true);
    slot.task = await this.#call("ask");
  }
}
