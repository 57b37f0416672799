/** The workers that share a generation's trials. One of them, the lead, also holds the runs and breeds. */

import { Python, runPython } from "../python.js";

/**
 * @typedef {object} Report
 * @property {import("./session.js").GenerationRecord[]} records
 * @property {number} stride
 * @property {Partial<import("./session.js").Info>} standing
 * @property {number} playSeconds How long one worker alone takes over a generation's trials.
 */

/** Trials that take less than this are not worth the trip to another worker, nor its start. */
const WORTH_SHARING_SECONDS = 0.03;
const SLICE_SECONDS = 0.1;
const MOST_WORKERS = 8;
const MOST_FAILURES_IN_A_ROW = 3;

/** A core is left for the page if there are over two. A worker needs about a tenth of a gigabyte. */
function sizeForDevice() {
  const cores = navigator.hardwareConcurrency || 1;
  const gigabytes = /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? MOST_WORKERS;
  return Math.max(1, Math.floor(Math.min(cores > 2 ? cores - 1 : cores, gigabytes, MOST_WORKERS)));
}

export class Pool {
  /** @type {Python[]} Started, though perhaps not ready yet. */
  helpers = [];
  /** Wall-clock seconds spent on trials so far: by the lead alone, and shared, with the dealing. */
  seconds = { alone: 0, shared: 0 };

  #failures = 0;

  /** @param {number} limit The most workers to use, the lead among them. It can be changed at any time. */
  constructor(limit = sizeForDevice()) {
    this.limit = limit;
  }

  /** After a failure, a new one. */
  get lead() {
    return runPython();
  }

  get size() {
    return 1 + this.#ready.length;
  }

  get #ready() {
    return this.helpers.filter((helper) => !helper.failure && helper.progress.stage === "ready");
  }

  /**
   * Advance a run by a generation or, if generations are quick, by as many as fit in a moment.
   * @param {Python} lead
   * @param {{desk: number, past: boolean}} job
   * @param {{count: number, stopWhenSolved: boolean, playSeconds: number}} options
   * @returns {Promise<Report>}
   */
  async advance(lead, job, { count, stopWhenSolved, playSeconds }) {
    const isHeavy = playSeconds > WORTH_SHARING_SECONDS;
    this.#resize(isHeavy);
    if (isHeavy && this.#ready.length) return this.#share(lead, job, this.#ready);
    const report = await lead.call("engine.pool.advance", {
      ...job,
      count,
      seconds: SLICE_SECONDS,
      stop_when_solved: stopWhenSolved,
    });
    this.seconds.alone += report.playSeconds * report.records.length;
    return report;
  }

  /** @param {boolean} mayGrow */
  #resize(mayGrow) {
    this.#failures += this.helpers.filter((helper) => helper.failure).length;
    this.helpers = this.helpers.filter((helper) => !helper.failure);
    for (const spare of this.helpers.splice(Math.max(this.limit - 1, 0))) spare.terminate();
    const hasRoom = this.size < this.limit && this.#failures < MOST_FAILURES_IN_A_ROW;
    if (mayGrow && hasRoom && this.#ready.length === this.helpers.length) this.helpers.push(new Python());
  }

  /**
   * @param {Python} lead
   * @param {{desk: number, past: boolean}} job
   * @param {Python[]} helpers
   * @returns {Promise<Report>}
   */
  async #share(lead, job, helpers) {
    const { batches, dealSeconds } = await lead.call("engine.pool.deal", {
      ...job,
      workers: 1 + helpers.length,
    });
    const [start, waiting] = [performance.now(), batches.keys()];
    /** @type {Uint8Array[]} */
    const rows = [];
    /** @param {number} place */
    const playOwn = (place) => lead.call("engine.pool.play_own", { ...job, place });
    /** Take batches until none is left. Gives the seconds that this took. @param {Python} worker */
    const work = async (worker) => {
      for (const place of waiting) {
        const played = worker === lead ? undefined : await this.#play(worker, batches[place]);
        rows[place] = played ?? (await playOwn(place));
      }
      return (performance.now() - start) / 1000;
    };
    const seconds = await Promise.all([lead, ...helpers].map(work));
    this.seconds.shared += dealSeconds + Math.max(...seconds);
    const playSeconds = seconds.reduce((sum, one) => sum + one);
    return { ...(await lead.call("engine.pool.collect", { ...job, rows })), playSeconds };
  }

  /**
   * @param {Python} helper
   * @param {Uint8Array} batch
   * @returns {Promise<Uint8Array | undefined>} Nothing if the helper fails in any way, such as by running out of memory.
   */
  async #play(helper, batch) {
    try {
      const rows = await helper.call("engine.pool.play", { batch });
      this.#failures = 0;
      return rows;
    } catch {
      helper.terminate();
    }
  }
}
