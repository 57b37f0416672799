/** The workers that share a generation's trials. One of them, the lead, also holds the runs and breeds. */

import { Python, runPython } from "./python.js";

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
/** The weight of the latest generation in a worker's speed. */
const RESPONSIVENESS = 0.25;

/** A core is left for the page if there are over two. A worker needs about a tenth of a gigabyte. */
function sizeForDevice() {
  const cores = navigator.hardwareConcurrency || 1;
  const gigabytes = /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? MOST_WORKERS;
  return Math.max(1, Math.floor(Math.min(cores > 2 ? cores - 1 : cores, gigabytes, MOST_WORKERS)));
}

export class Pool {
  /** @type {Python[]} Started, though perhaps not ready yet. */
  helpers = [];
  /** Wall-clock seconds from dealing to the last rows, over all shared generations. */
  sharedSeconds = 0;

  /** @type {WeakMap<Python, number>} Each helper's speed as a multiple of the lead's. Cores can differ. */
  #speeds = new WeakMap();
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
    return lead.call("pool.advance", {
      ...job,
      count,
      seconds: SLICE_SECONDS,
      stop_when_solved: stopWhenSolved,
    });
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
    const weights = [1, ...helpers.map((helper) => this.#speeds.get(helper) ?? 1)];
    /** @type {{batches: Uint8Array[], counts: number[], dealSeconds: number}} */
    const { batches, counts, dealSeconds } = await lead.call("pool.deal", { ...job, weights });
    const start = performance.now();
    const timed = async (/** @type {Promise<Uint8Array>} */ playing) => ({
      rows: await playing,
      seconds: Math.max(performance.now() - start, 1) / 1000,
    });
    const played = await Promise.all([
      timed(lead.call("pool.play_own", job)),
      ...helpers.map((helper, n) => timed(this.#play(helper, lead, batches[n]))),
    ]);
    this.sharedSeconds += dealSeconds + Math.max(...played.map(({ seconds }) => seconds));
    const rates = played.map(({ seconds }, n) => counts[n] / seconds);
    helpers.forEach((helper, n) => {
      // One that had no trials drifts back to an even share, so that it gets another chance.
      const seen = rates[0] && rates[n + 1] ? Math.min(rates[n + 1] / rates[0], 4) : 1;
      this.#speeds.set(helper, weights[n + 1] + RESPONSIVENESS * (seen - weights[n + 1]));
    });
    const report = await lead.call("pool.collect", { ...job, rows: played.map(({ rows }) => rows) });
    return { ...report, playSeconds: counts.reduce((sum, count) => sum + count) / Math.max(...rates) };
  }

  /**
   * @param {Python} helper
   * @param {Python} lead Plays the batch if the helper fails in any way, such as by running out of memory.
   * @param {Uint8Array} batch
   */
  async #play(helper, lead, batch) {
    try {
      const rows = await helper.call("pool.play", { batch });
      this.#failures = 0;
      return rows;
    } catch {
      helper.terminate();
      return lead.call("pool.play", { batch });
    }
  }
}
