/** The worker of sandbox.js. It can fetch nothing, so it has no imports: boot.js comes to it as text. */

const PRINT_MS = 50;
const PLACE_MS = 250;
const MOST_PRINTED = 20_000;
/** Reading the clock at each of Python's checks would slow it. */
const CHECKS_A_READING = 20;

/** @param {string} text */
const importText = (text) => import(`data:text/javascript,${encodeURIComponent(text)}`);

/** Gathers what is printed, so that a loop of prints does not flood the page. @param {MessagePort} port */
function printer(port) {
  const decoder = new TextDecoder();
  let [printed, sentAt] = ["", 0];
  const flush = () => {
    if (!printed) return;
    port.postMessage({ printed: printed.slice(-MOST_PRINTED) });
    [printed, sentAt] = ["", performance.now()];
  };
  /** @param {Uint8Array} bytes */
  const write = (bytes) => {
    printed += decoder.decode(bytes, { stream: true });
    if (printed.endsWith("\n") && performance.now() - sentAt > PRINT_MS) flush();
    return bytes.length;
  };
  return { write, flush };
}

/**
 * Python looks for a signal in its "interrupt buffer" as it runs. Without shared memory no other thread can put one
 * there, so this stands in for the buffer, and gives the signal itself whenever it is due.
 * @param {number} signal @param {() => void} onDue
 * @returns {any}
 */
function alarm(signal, onDue) {
  let [checks, due] = [0, 0];
  return {
    get 0() {
      if (++checks % CHECKS_A_READING || performance.now() < due) return 0;
      due = performance.now() + PLACE_MS;
      onDue();
      return signal;
    },
    set 0(_cleared) {},
  };
}

/** @param {MessagePort} port @param {{boot: string, files: import("./boot.js").Files}} given */
async function serve(port, { boot, files }) {
  /** @type {typeof import("./boot.js")} */
  const { startPython, caller } = await importText(boot);
  const pyodide = await startPython(files, await Promise.all(files.scripts.map(importText)));
  const { write, flush } = printer(port);
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.setStdin({ error: true });
  /** @param {boolean} hasReturned @param {string} file @param {number} line */
  const report = (hasReturned, file, line) =>
    port.postMessage({ hasReturned, place: line ? { file, line } : null });
  const signal = pyodide.pyimport("evolarium.browser.own.watch.report_places")(report);
  pyodide.setInterruptBuffer(alarm(signal, flush));
  const call = caller(pyodide);
  port.onmessage = ({ data: { id, name, packet } }) => {
    try {
      const reply = call(name, packet);
      flush();
      port.postMessage({ id, packet: reply }, { transfer: reply.buffers.map((bytes) => bytes.buffer) });
    } catch (error) {
      flush();
      port.postMessage({ failure: String(error).trim().split("\n").at(-1) });
    }
  };
  port.postMessage({ isReady: true });
}

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = ({ data }) =>
    serve(port, data).catch((error) => port.postMessage({ failure: `${error}` }));
};
