/** The workers that do an experiment's runs, one run each at a time. */
import { Pool } from "../../../runtime/engine/pool.js";
import { Python, PythonStopped } from "../../../runtime/python.js";

/** @typedef {{python?: Python, task?: Uint8Array | null, share: number}} Seat */

const MOST_FAILURES_IN_A_ROW = 3;
const IDLE_MS = 100;

/** @param {number} ms */
export const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Crew {
  /** @type {Seat[]} */
  #seats = Array.from({ length: new Pool().limit }, () => ({ share: 0 }));
  /** Counts starts and pauses, so that a worker can tell that its turn is over. */
  #turn = 0;
  #failures = 0;
  /** @type {Promise<unknown>} */
  #settled = Promise.resolve();
  #call;
  #onNews;

  /**
   * @param {(name: string, keywords?: object) => Promise<any>} call Calls the experiment's own functions.
   * @param {(isFinishedRun: boolean) => void} onNews
   */
  constructor(call, onNews) {
    this.#call = call;
    this.#onNews = onNews;
  }

  /** How much of the runs under way is done, in runs. */
  get underWay() {
    return this.#seats.reduce((sum, { share }) => sum + share, 0);
  }

  /** Work until the end, and give true, or until a pause. Runs that were under way go on where they were. */
  async work() {
    const turn = ++this.#turn;
    await this.#settled;
    const shifts = this.#seats.map((seat) => this.#serve(seat, turn));
    this.#settled = Promise.allSettled(shifts);
    try {
      await Promise.all(shifts);
    } catch (error) {
      if (turn !== this.#turn) return false;
      this.dismiss();
      throw error;
    }
    if (turn !== this.#turn) return false;
    this.dismiss();
    return true;
  }

  pause() {
    this.#turn += 1;
  }

  /** Free the workers. It settles once none of them can call the experiment again. */
  dismiss() {
    this.pause();
    for (const { python } of this.#seats) python?.terminate();
    return this.#settled;
  }

  /** @param {Seat} seat @param {number} turn */
  async #serve(seat, turn) {
    while (turn === this.#turn) {
      seat.task ??= await this.#call("ask");
      if (turn !== this.#turn) return;
      if (seat.task) await this.#advance(seat, seat.task, turn);
      // In a search, another's result can give rise to more work.
      else if (this.#seats.some(({ task }) => task)) await rest(IDLE_MS);
      else return;
    }
  }

  /** @param {Seat} seat @param {Uint8Array} task @param {number} turn */
  async #advance(seat, task, turn) {
    if (!seat.python || seat.python.failure) seat.python = new Python();
    const answer = await seat.python.call("chapters.experiments.experiment.work", { task }).catch((error) => {
      const mayRetry = turn === this.#turn && ++this.#failures < MOST_FAILURES_IN_A_ROW;
      if (error instanceof PythonStopped && mayRetry) return 0;
      throw error;
    });
    if (typeof answer === "number") {
      seat.share = answer;
      return this.#onNews(false);
    }
    await this.#call("tell", { result: answer });
    this.#failures = 0;
    seat.share = 0;
    this.#onNews(true);
    seat.task = await this.#call("ask");
  }
}
