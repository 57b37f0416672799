/** Advances a run by the primary worker alone or, if its trials are heavy, by the whole pool. */

/**
 * @typedef {import("../python.js").Python} Python
 * @typedef {{run: number, past: boolean}} Job
 *
 * @typedef {object} Report
 * @property {import("./controller.js").GenerationRecord[]} records
 * @property {number} stride
 * @property {Partial<import("./controller.js").Info>} info Those parts that each generation changes.
 * @property {number} playSeconds How long one worker alone takes over a generation's trials.
 * @property {number} [sharedSeconds] How long the pool took over them, if they were shared.
 */

/** Trials that take less than this are not worth the trip to another worker, nor its start. */
const WORTH_SHARING_SECONDS = 0.03;
const SLICE_SECONDS = 0.1;

/**
 * One generation or, if generations are quick, as many as fit in a moment.
 * @param {import("../pool.js").Pool} pool @param {Python} primary @param {Job} job
 * @param {{count: number, stopWhenSolved: boolean, playSeconds: number}} options
 * @returns {Promise<Report>}
 */
export async function advance(pool, primary, job, { count, stopWhenSolved, playSeconds }) {
  const isHeavy = playSeconds > WORTH_SHARING_SECONDS;
  pool.resize(isHeavy);
  if (isHeavy && pool.ready.length) return share(pool, primary, job);
  const limits = { count, seconds: SLICE_SECONDS, stop_when_solved: stopWhenSolved };
  return primary.call("engine.pool.advance", { ...job, ...limits });
}

/** @param {import("../pool.js").Pool} pool @param {Python} primary @param {Job} job @returns {Promise<Report>} */
async function share(pool, primary, job) {
  const workers = [primary, ...pool.ready];
  const { batches, splitSeconds } = await primary.call("engine.pool.split", {
    ...job,
    workers: workers.length,
  });
  const [start, waiting] = [performance.now(), batches.keys()];
  /** @type {Uint8Array[]} */
  const rows = [];
  /** Take batches until none is left. Gives the seconds that this took. @param {Python} worker */
  const work = async (worker) => {
    for (const place of waiting) {
      // A helper may fail in any way, such as by running out of memory.
      const played =
        worker !== primary &&
        (await worker.call("engine.pool.play", { batch: batches[place] }).catch(() => worker.terminate()));
      if (played) pool.failures = 0;
      rows[place] = played || (await primary.call("engine.pool.play_own", { ...job, place }));
    }
    return (performance.now() - start) / 1000;
  };
  const seconds = await Promise.all(workers.map(work));
  const report = await primary.call("engine.pool.collect", { ...job, rows });
  const playSeconds = seconds.reduce((sum, one) => sum + one);
  return { ...report, playSeconds, sharedSeconds: splitSeconds + Math.max(...seconds) };
}
