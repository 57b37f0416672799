/** The worker that holds one Python. It answers the messages of python.js, in the order they came. */

import { boot } from "./boot.js";
import { pack, transferring } from "./wire.js";

/** @param {import("pyodide").PyodideAPI} pyodide */
function listen(pyodide) {
  const answer = pyodide.pyimport("evolarium.browser.rpc.answer");

  /**
   * @param {string} name
   * @param {import("./wire.js").Packet} packet
   * @returns {import("./wire.js").Packet}
   */
  function call(name, packet) {
    const given = pyodide.toPy(packet.buffers);
    const reply = answer(name, packet.text, given);
    const [text, buffers] = reply.toJs({ create_pyproxies: false });
    reply.destroy();
    given.destroy();
    return { text, buffers };
  }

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

  self.onmessage = async ({ data: { id, name, packet, wheels } }) => {
    try {
      const reply = wheels ? await install(wheels) : call(name, packet);
      postMessage({ id, packet: reply }, transferring(reply));
    } catch (error) {
      // rpc.py catches Python's exceptions, so this is the interpreter itself failing.
      postMessage({ failure: `Python stopped: ${error}` });
    }
  };
}

// A worker that is closed or killed fires no event, but its locks are freed: the page waits for this one.
const lock = `evolarium-worker/${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});

boot((progress) => postMessage({ progress })).then(listen, (error) =>
  postMessage({ failure: `Python could not start: ${error.message}. Check the connection and try again.` }),
);
