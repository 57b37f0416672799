/** Runs a person's code in a worker that nothing else uses, so that stopping it costs the page nothing. */
import { Python, PythonStopped } from "../../../runtime/python.js";

/** @typedef {{line: number | null, cause: string}} Fault */
/** @typedef {{source: string, world: string | null, seed: number}} Task With a world, the source is a formula for it. */

const MOST_PRINTED = 2000;

export class Runner {
  /** @type {Task | undefined} What the results are of. */
  task;
  /** @type {any[]} A record a generation. */
  records = [];
  /** @type {{replay: any, scores: Record<string, number>} | undefined} It has no replay if the code failed in that. */
  champion;
  /** @type {Uint8Array<ArrayBuffer> | undefined} The run file with every record, which outlasts the worker. */
  file;
  /** @type {Fault | undefined} */
  fault;
  printed = "";
  /** @type {"idle" | "starting" | "running" | "stopped" | "done" | "failed"} */
  phase = "idle";

  /** @type {Python | undefined} */
  #python;
  /** @type {number | undefined} The last run in that Python. */
  #handle;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get busy() {
    return this.phase === "starting" || this.phase === "running";
  }

  /** @param {Task} task @param {number} generations */
  async run(task, generations) {
    if (this.busy) return;
    if (!this.#python || this.#python.failure) [this.#python, this.#handle] = [new Python(), undefined];
    const python = this.#python;
    [this.task, this.records, this.printed] = [task, [], ""];
    this.champion = this.file = this.fault = undefined;
    this.#enter("starting");
    try {
      await python.ready;
      this.#enter("running");
      let reply = this.#noteReply(
        await python.call("chapters.own.start", { ...task, replacing: this.#handle }),
      );
      this.#handle = reply.run;
      while (!reply.fault && this.records.length < generations && !this.records.at(-1)?.solved) {
        reply = this.#noteReply(
          await python.call("chapters.own.step", { run: this.#handle, until: generations }),
        );
        this.records = [...this.records, ...reply.records];
        this.champion = reply.champion ?? this.champion;
        this.file = reply.file ?? this.file;
        this.#onChange();
      }
    } catch (error) {
      if (error instanceof PythonStopped && python !== this.#python) return;
      // The code can break the Python that it runs in, so any failure is shown as its own.
      const cause = /** @type {Error} */ (error).message.trim().split("\n").at(-1) ?? "";
      this.fault = { line: null, cause };
      python.terminate();
    }
    this.#enter(this.fault ? "failed" : "done");
  }

  /** It works even in an endless loop, since the worker is ended and not asked. */
  stop() {
    const python = this.#python;
    this.#python = undefined;
    python?.terminate();
    if (this.busy) this.#enter("stopped");
  }

  /** @param {any} reply */
  #noteReply(reply) {
    this.fault = reply.fault;
    this.printed = (this.printed + reply.printed).slice(-MOST_PRINTED);
    return reply;
  }

  /** @param {Runner["phase"]} phase */
  #enter(phase) {
    this.phase = phase;
    this.#onChange();
  }
}
