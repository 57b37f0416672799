/** Python as a page sees it: a worker that answers `await python.call("module.function", {keyword: value})`. */

import { pack, transferring, unpack } from "./wire.js";

/**
 * @typedef {import("./boot.js").Progress} Progress
 * @typedef {{progress?: Progress, failure?: string, lock?: string, id?: number, packet?: import("./wire.js").Packet}} Message
 * @typedef {{postMessage: (message: any, options?: StructuredSerializeOptions) => void, terminate: (why: string) => void}} Connection
 * @typedef {{file: string, line: number | null, cause: string, isStop?: boolean}} Fault In a person's own code.
 */

/** Python refused a value. The message is written for the person who gave it. */
export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} message
   * @param {string | null} key The setting at fault, if there is one.
   * @param {Fault} [fault]
   */
  constructor(message, key = null, fault = undefined) {
    super(message);
    this.key = key;
    this.fault = fault;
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

/** @param {any} refusal @returns {Fault | undefined} */
const faultOf = ({ fault }) =>
  fault && {
    file: String(fault.file),
    line: Number.isSafeInteger(fault.line) ? fault.line : null,
    cause: String(fault.cause),
  };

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

  /** @type {Connection | undefined} */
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

  /** Stop at once, even in the middle of a call. Calls that are waiting reject. @param {Error} [rejection] */
  terminate(rejection) {
    this.#stop("Python was stopped.", rejection);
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
    this.#watch();
    try {
      this.#worker = this.connect((message) => this.#receive(message));
    } catch (error) {
      this.#fail(`Python could not start: ${error}`);
    }
  }

  /** A browser may have no shared workers, or deny them to another site's frames. @param {string} cause */
  #fail(cause) {
    const wasShared = this.#sharedAs;
    this.#sharedAs = undefined;
    return wasShared && !this.progress.total ? this.#start() : this.#stop(cause);
  }

  /** Start the worker. A `Sandbox` has another way. @param {(message: Message) => void} receive @returns {Connection} */
  connect(receive) {
    const [script, name] = [new URL("worker.js", import.meta.url), this.#sharedAs];
    const worker = name
      ? new SharedWorker(script, { type: "module", name })
      : new Worker(script, { type: "module" });
    const port = "port" in worker ? worker.port : worker;
    port.onmessage = ({ data }) => receive(data);
    worker.onerror = (/** @type {ErrorEvent} */ event) => {
      event.preventDefault();
      const cause = event.message ?? "its script did not load. Check the connection and try again.";
      this.#fail(`Python stopped: ${cause}`);
    };
    return {
      postMessage: (message, options) => port.postMessage(message, options),
      terminate: (failure) => ("terminate" in port ? port.terminate() : port.postMessage({ failure })),
    };
  }

  /** @param {Message} message */
  #receive({ progress, failure, lock, id = 0, packet }) {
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
    const reply = packet && unpack(packet);
    const caller = this.#waiting.get(id);
    if ("refusal" in reply) caller?.reject(new InputError(String(reply.refusal), reply.key, faultOf(reply)));
    else if ("missing" in reply) caller?.reject(new MissingParts(reply.missing.map(String)));
    else if ("traceback" in reply) caller?.reject(new Error(reply.traceback));
    else caller?.resolve(reply.value);
    this.#waiting.delete(id);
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

  /** @param {string} message @param {Error} [rejection] */
  #stop(message, rejection) {
    if (this.failure) return;
    this.failure = new PythonStopped(message);
    clearTimeout(this.#watchdog);
    this.#worker?.terminate(message);
    for (const { reject } of this.#waiting.values()) reject(rejection ?? this.failure);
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
