/** Python as a page sees it: a worker that answers `await python.call("module.function", {keyword: value})`. */

import { pack, transferring, unpack } from "./wire.js";

/** @typedef {import("./boot.js").Progress} Progress */

/** Python refused a value. The message is written for the person who gave it. */
export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} message
   * @param {string | null} key The setting at fault, if there is one.
   */
  constructor(message, key = null) {
    super(message);
    this.key = key;
  }
}

/** Python cannot wait for storage, so a call that needs stored parts fails with their names. */
export class MissingParts extends Error {
  /** @param {string[]} names */
  constructor(names) {
    super(`Python needs the parts ${names.join(", ")}.`);
    this.names = names;
  }
}

/** This Python did not start or is gone, with all that it held. A new one may work. */
export class PythonStopped extends Error {
  name = "PythonStopped";
}

// A module with one function, whose result is a SIMD vector: () -> i8x16.splat(0).
const SIMD_PROBE = Uint8Array.from(
  "0061736d010000000105016000017b030201000a080106004100fd0f0b".match(/../g) ?? [],
  (hex) => Number.parseInt(hex, 16),
);
const NEWER_BROWSER = "A current Chrome, Edge, Firefox or Safari will work.";

/** Settles when the newest Python has booted or failed. Several booting at once can stall a browser. */
let lastBoot = Promise.resolve();

/** Keep the connection free for something small that the reader should see first. @param {Promise<unknown>} shown */
export function bootAfter(shown) {
  lastBoot = Promise.allSettled([lastBoot, shown]).then(() => {});
}

/** Frames of this site in one page share their workers, and have no more than the two below. */
export const isFrame = parent !== window;

/** One Python in one worker. It fires "progress" events, whose `detail` is a {@link Progress}. */
export class Python extends EventTarget {
  /** @type {Progress} The latest, for a listener that comes late. `total` is 0 until it is known. */
  progress = { stage: "downloading", loaded: 0, total: 0 };
  /** @type {PythonStopped | null} Why it no longer answers. A "stopped" event marks the moment. */
  failure = null;
  /** @type {Promise<void>} */
  ready;

  /** @type {Worker | MessagePort | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} Id 0 is the boot. */
  #waiting = new Map();
  #lastId = 0;
  #watchdog = 0;
  #stallSeconds;
  #sharedAs;

  /** @param {{stallSeconds?: number, sharedAs?: string}} options
   *   `stallSeconds` is how long a download may bring nothing. Frames that give one `sharedAs` get one worker.
   */
  constructor({ stallSeconds = 30, sharedAs } = {}) {
    super();
    this.#stallSeconds = stallSeconds;
    this.#sharedAs = sharedAs;
    this.ready = new Promise((resolve, reject) => this.#waiting.set(0, { resolve, reject }));
    const settled = this.ready.catch(() => {});
    lastBoot = lastBoot.then(() => this.#start()).then(() => settled);
  }

  /**
   * Call an `@exposed` function of `evolarium.browser`. Calls run one at a time, in the order made.
   * @param {string} name Such as "fields.number".
   * @param {Record<string, unknown>} keywords
   * @returns {Promise<any>}
   */
  async call(name, keywords = {}) {
    const packet = pack(keywords);
    return this.#send({ name, packet }, transferring(packet));
  }

  /**
   * Install wheels that the site carries but does not load at the start (see publish/pins.py).
   * @param {string[]} wheels
   * @returns {Promise<void>}
   */
  install(wheels) {
    return this.#send({ wheels });
  }

  /** Stop at once, even in the middle of a call. Calls that are waiting reject. */
  terminate() {
    this.#stop("Python was stopped.");
  }

  /**
   * @param {object} message
   * @param {StructuredSerializeOptions} [options]
   */
  async #send(message, options) {
    await this.ready;
    if (this.failure) throw this.failure;
    const id = ++this.#lastId;
    this.#worker?.postMessage({ id, ...message }, options);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @returns {void} */
  #start() {
    if (this.failure) return;
    if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
      return this.#stop(`This browser lacks WebAssembly SIMD, which the simulations need. ${NEWER_BROWSER}`);
    }
    const [script, name] = [new URL("worker.js", import.meta.url), this.#sharedAs];
    /** A browser may have no shared workers, or deny them to another site's frames. @param {string} cause */
    const fail = (cause) => {
      this.#sharedAs = undefined;
      return name && !this.progress.total ? this.#start() : this.#stop(cause);
    };
    try {
      const worker = name
        ? new SharedWorker(script, { type: "module", name })
        : new Worker(script, { type: "module" });
      this.#worker = "port" in worker ? worker.port : worker;
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = (/** @type {ErrorEvent} */ event) => {
        event.preventDefault();
        fail(
          `Python stopped: ${event.message ?? "its script did not load. Check the connection and try again."}`,
        );
      };
      this.#watch();
    } catch (error) {
      fail(`Python could not start: ${error}`);
    }
  }

  /** @param {{progress?: Progress, failure?: string, lock?: string, id: number, packet: import("./wire.js").Packet}} message */
  #receive({ progress, failure, lock, id, packet }) {
    if (failure) return this.#stop(failure);
    if (lock) {
      navigator.locks.request(lock, () => this.#stop("Python stopped without a word.")).catch(() => {});
      return;
    }
    if (progress) {
      this.progress = progress;
      this.#watch();
      this.dispatchEvent(new CustomEvent("progress", { detail: progress }));
      if (progress.stage === "ready") this.#waiting.get(0)?.resolve(undefined);
      return;
    }
    const caller = this.#waiting.get(id);
    this.#waiting.delete(id);
    const reply = unpack(packet);
    if ("refusal" in reply) caller?.reject(new InputError(reply.refusal, reply.key));
    else if ("missing" in reply) caller?.reject(new MissingParts(reply.missing));
    else if ("traceback" in reply) caller?.reject(new Error(reply.traceback));
    else caller?.resolve(reply.value);
  }

  /** Give up if the boot shows no more progress. Starting is silent, and slow on a phone, so it gets longer. */
  #watch() {
    clearTimeout(this.#watchdog);
    const { stage } = this.progress;
    if (stage === "ready") return;
    const [seconds, message] =
      stage === "downloading"
        ? [this.#stallSeconds, "The download of Python has stalled. Check the connection and try again."]
        : [4 * this.#stallSeconds, "Python did not start. Close some tabs to free memory, and try again."];
    this.#watchdog = setTimeout(() => this.#stop(message), 1000 * seconds);
  }

  /** @param {string} message */
  #stop(message) {
    if (this.failure) return;
    this.failure = new PythonStopped(message);
    clearTimeout(this.#watchdog);
    if (this.#worker instanceof MessagePort) this.#worker.postMessage({ failure: message });
    else this.#worker?.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.failure);
    this.#waiting.clear();
    this.dispatchEvent(new Event("stopped"));
  }
}

/** A getter of one Python for the whole page. It starts on first use, and afresh after a failure. @param {string} name */
function shared(name) {
  /** @type {Python | undefined} */
  let python;
  return () => {
    if (!python || python.failure) python = new Python({ sharedAs: isFrame ? name : undefined });
    return python;
  };
}

/** The page's Python for quick calls. */
export const widgetPython = shared("figures");

/** The page's Python for evolution, kept apart so that a run never makes other widgets lag. */
export const runPython = shared("evolution");
