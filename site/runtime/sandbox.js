/**
 * A Python for a person's own code, which may have come from anyone. docs/reference/pages.md describes every member.
 *
 * Its worker is started by a sandboxed frame, so its origin is opaque and it has no storage. The frame's content
 * security policy denies it the network, so this page downloads what it needs and hands that over.
 * The code can reach all of its worker, so whatever comes back is checked here before it is believed.
 */

import { downloadPython, get } from "./boot.js";
import { InputError, Python, PythonStopped } from "./python.js";

/** @typedef {{file: string, line: number}} Place */
/** @typedef {import("./python.js").Message} Message */

const SLOW_SECONDS = 3;
const MOST_PRINTED = 20_000;
/** The worker reports its place four times a second, unless it is in a kernel or in C. */
const PLACE_LASTS_MS = 1500;
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    onmessage = null;
    const fail = (error) => port.postMessage({ failure: error.message || "its worker did not start" });
    try {
      const channel = new MessageChannel();
      self.worker = new Worker(data, { type: "module" });
      worker.onerror = fail;
      worker.postMessage(null, [channel.port1]);
      port.postMessage({}, [channel.port2]);
    } catch (error) {
      fail(error);
    }
  };
</script>`;

/** Have the service worker keep the files that only a person's own code needs, which it otherwise leaves out. */
export function keepOffline() {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep the files for own code"));
}

/** @param {string} name */
const scriptText = async (name) => (await get(new URL(name, import.meta.url))).text();

/** @param {any} place @returns {place is Place} */
const isPlace = (place) => typeof place?.file === "string" && Number.isSafeInteger(place.line);

/** It fires "change" when `printed`, `isSlow` or, while it is slow, `place` has changed. */
export class Sandbox extends Python {
  /** The end of all that the code has printed. Set it to "" to start afresh. */
  printed = "";
  /** Whether one call of the person's code, or a kernel, has gone a few seconds without returning. */
  isSlow = false;

  /** @type {{place: Place, at: number} | undefined} */
  #report;
  /** @type {number[]} The ids of the calls that have not returned. */
  #calls = [];
  #timer = 0;

  /** Where the person's code is running now, if that is known. */
  get place() {
    const report = this.#report;
    return report && performance.now() - report.at < PLACE_LASTS_MS ? report.place : undefined;
  }

  /** End it, even in an endless loop. Calls that are waiting reject with an `InputError`, whose `fault` is returned. */
  stop() {
    const { file = "", line = null } = this.place ?? {};
    const fault = { file, line, cause: "It was stopped here.", isStop: true };
    if (!line) fault.cause = "It was stopped.";
    this.terminate(new InputError(line ? `Stopped on line ${line} of ${file}.` : "Stopped.", null, fault));
    return fault;
  }

  /** @param {(message: Message) => void} receive @returns {import("./python.js").Connection} */
  connect(receive) {
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
    frame.sandbox.add("allow-scripts");
    /** @type {MessagePort | undefined} */
    let port;
    /** @param {string} cause */
    const fail = (cause) => receive({ failure: `Python stopped: ${cause.slice(0, 300)}` });

    const start = async () => {
      const [files, worker, boot] = await Promise.all([
        downloadPython((progress) => this.failure || receive({ progress }), true),
        scriptText("sandbox-worker.js"),
        scriptText("boot.js"),
        new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded)),
      ]);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data, ports }) => {
        if (data.failure) return fail(String(data.failure));
        [port] = ports;
        port.onmessage = (event) => {
          try {
            if (!this.failure) this.#take(event.data, receive);
          } catch (error) {
            fail(error instanceof PythonStopped ? error.message : "it sent something that is no answer.");
          }
        };
        port.postMessage({ boot, files }, [files.wasm.buffer, files.stdlib, ...files.archives]);
      };
      frame.contentWindow?.postMessage(`data:text/javascript,${encodeURIComponent(worker)}`, "*", [port2]);
      keepOffline();
    };
    start().catch(({ message }) =>
      receive({ failure: `Python could not start: ${message}. Check the connection and try again.` }),
    );

    return {
      postMessage: (message, options) => {
        if (this.#calls.push(message.id) === 1) this.#restartClock();
        port?.postMessage(message, options);
      },
      terminate: () => {
        this.#calls = [];
        this.#restartClock();
        port?.close();
        frame.remove();
      },
    };
  }

  /** @param {any} message From the worker. @param {(message: Message) => void} receive */
  #take({ failure, isReady, printed, hasReturned, place, id, packet }, receive) {
    if (failure) throw new PythonStopped(String(failure));
    if (isReady) return receive({ progress: { ...this.progress, stage: "ready" } });
    if (hasReturned) this.#restartClock();
    if (isPlace(place)) {
      this.#report = { place: { file: place.file.slice(0, 200), line: place.line }, at: performance.now() };
    }
    if (typeof printed === "string" && printed) {
      this.printed = (this.printed + printed).slice(-MOST_PRINTED);
      this.dispatchEvent(new Event("change"));
    }
    if (packet === undefined) return;
    const { text, buffers } = packet;
    const isBytes = (/** @type {unknown} */ one) => one instanceof Uint8Array;
    if (id !== this.#calls[0] || typeof text !== "string" || !buffers.every(isBytes)) throw new TypeError();
    receive({ id, packet: { text, buffers } });
    this.#calls.shift();
    this.#restartClock();
  }

  /** A call has begun or ended, or the person's function has returned. */
  #restartClock() {
    const wasSlow = this.isSlow;
    clearTimeout(this.#timer);
    [this.isSlow, this.#report] = [false, undefined];
    const tick = () => {
      this.isSlow = true;
      this.#timer = setTimeout(tick, 1000);
      this.dispatchEvent(new Event("change"));
    };
    if (this.#calls.length) this.#timer = setTimeout(tick, 1000 * SLOW_SECONDS);
    if (wasSlow) this.dispatchEvent(new Event("change"));
  }
}
