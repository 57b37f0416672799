/**
 * The worker that holds one Python. It answers the messages of python.js, in the order they came.
 * As a shared worker it has a port for each frame, and lives for as long as any of them does.
 */

import { caller, downloadPython, startPython } from "./boot.js";
import { pack, transferring } from "./wire.js";

/** @param {import("pyodide").PyodideAPI} pyodide */
function responder(pyodide) {
  const call = caller(pyodide);

  /** @param {string[]} names */
  async function install(names) {
    try {
      // micropip would look for any other name on PyPI, and the site makes no request to another origin.
      const absent = names.find((name) => !(name in pyodide.lockfile.packages));
      if (absent) throw new Error(`the site does not carry ${absent}`);
      await pyodide.loadPackage("micropip", { messageCallback() {} });
      await pyodide.runPythonAsync(
        `import micropip; await micropip.install(${JSON.stringify(names)}, deps=False)`,
      );
      return pack({ value: null });
    } catch (error) {
      return pack({ traceback: `Could not install ${names.join(", ")}: ${error}` });
    }
  }

  /** @param {{name: string, packet: import("./wire.js").Packet, wheels?: string[]}} request */
  return ({ name, packet, wheels }) => (wheels ? install(wheels) : call(name, packet));
}

/** @type {MessagePort[]} */
const ports = [];
/** What a port that connects late has to be told. */
const news = {};

/** @param {object} message */
function tellAll(message) {
  for (const port of ports) port.postMessage(message);
  Object.assign(news, message);
}

/** Closing lets the next try start a new shared worker. @param {string} failure */
function fail(failure) {
  tellAll({ failure });
  close();
}

async function boot() {
  const files = await downloadPython((progress) => tellAll({ progress }));
  const respond = responder(await startPython(files, files.scripts));
  tellAll({ progress: { stage: "ready", loaded: files.total, total: files.total } });
  return respond;
}

const booted = boot();
booted.catch((error) =>
  fail(`Python could not start: ${error.message}. Check the connection and try again.`),
);

/** @param {MessagePort} port */
function listen(port) {
  ports.push(port);
  for (const [name, value] of Object.entries(news)) port.postMessage({ [name]: value });
  port.onmessage = async ({ data }) => {
    if (data.failure) return fail(data.failure);
    try {
      const packet = await (await booted)(data);
      port.postMessage({ id: data.id, packet }, transferring(packet));
    } catch (error) {
      // rpc.py catches Python's exceptions, so this is the interpreter itself failing.
      fail(`Python stopped: ${error}`);
    }
  };
}

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ event) => listen(event.ports[0]);
else listen(/** @type {any} */ (self));

// A worker that is closed or killed fires no event, but its locks are freed: the page waits for this one.
const lock = `evolarium-worker/${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => tellAll({ lock }))).catch(() => {});
