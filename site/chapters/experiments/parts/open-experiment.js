/** An experiment that Python has open: its workers, its latest results, and the storing of its journal. */
import { latest } from "../../../kit/latest.js";
import { Scheduler, sleep } from "./scheduler.js";

const BETWEEN_REPORTS_MS = 400;

export class OpenExperiment {
  /** @type {{done: number, total: number, report: any} | undefined} */
  status;
  /** @type {string | undefined} Of the entry in the store that has its runs. */
  id;
  scheduler = new Scheduler(
    (name, keywords) => this.ask(name, keywords),
    (isFinishedRun) => (isFinishedRun ? this.#runFinished() : this.#parts.onChange()),
  );

  #parts;
  /** Until it is started, it has no run that is not stored already. */
  #isStarted = false;
  #isClosed = false;
  #savedBytes = 0;
  /** @type {Promise<unknown> | undefined} */
  #lastSave;

  /**
   * @param {object} parts
   * @param {import("../../../runtime/python.js").Python} parts.python
   * @param {number} parts.handle
   * @param {import("../../../runtime/storage/store.js").Store} parts.store
   * @param {string} [parts.id]
   * @param {Record<string, unknown>} parts.fields Of its entry.
   * @param {() => void} parts.onChange
   * @param {(error: unknown) => void} parts.onError For a failure that no caller is waiting for.
   */
  constructor(parts) {
    this.#parts = parts;
    this.id = parts.id;
  }

  /** Call one of its functions in evolarium.browser.chapters.experiments.experiment. @param {string} name @param {object} [keywords] */
  ask(name, keywords) {
    return this.#parts.python.call(`chapters.experiments.experiment.${name}`, {
      handle: this.#parts.handle,
      ...keywords,
    });
  }

  /** Work until the end, and give true, or until a pause. Whatever ends it, the finished runs are stored. */
  async work() {
    this.#isStarted = true;
    try {
      return await this.scheduler.work();
    } finally {
      await this.look();
    }
  }

  /** Take in the results so far. They are stored before they are shown. */
  async look() {
    if (this.#isClosed) return;
    const [progress, report] = await Promise.all([this.#save(), this.ask("report")]);
    this.status = { ...progress, report };
    this.#parts.onChange();
  }

  async close() {
    await this.scheduler.stop();
    this.#isClosed = true;
    if (this.#parts.python.failure) return;
    await this.#save();
    await this.ask("close");
  }

  /** A report is slow, and a hidden tab's timers are slower, so saving does not wait for one. */
  #runFinished() {
    Promise.all([this.#saveSoon(), this.#lookSoon()]).catch(this.#parts.onError);
  }

  #saveSoon = latest(() => this.#isClosed || this.#save());
  #lookSoon = latest(() => this.look().then(() => sleep(BETWEEN_REPORTS_MS)));

  /** @returns {Promise<{done: number, total: number}>} */
  async #save() {
    const { store, fields } = this.#parts;
    const { journal, ...progress } = await this.ask("journal");
    if (this.#isStarted && progress.done && journal.length !== this.#savedBytes) {
      this.#savedBytes = journal.length;
      ({ id: this.id, isStored: this.#lastSave } = store.save({ ...fields, ...progress }, journal, this.id));
    }
    await this.#lastSave;
    return progress;
  }
}
