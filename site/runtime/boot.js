/** Downloads and starts Pyodide, NumPy, msgspec and our package. The sandbox gets this file as text, so it has no imports. */

/**
 * @typedef {object} Progress
 * @property {"downloading" | "starting" | "ready"} stage
 * @property {number} loaded Bytes so far, after the host's compression is undone.
 * @property {number} total
 *
 * @typedef {Awaited<ReturnType<typeof downloadPython>>} Files
 */

const SITE_PACKAGES = "import site; site.getsitepackages()[0]";
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"];

/**
 * Pyodide reports no progress and hangs on a broken download, so we fetch its files and hand them over.
 * @param {(progress: Progress) => void} report
 * @param {boolean} isForSandbox It also gets the Python for a person's own code, and Pyodide's scripts as text.
 */
export async function downloadPython(report, isForSandbox = false) {
  const assets = new URL("../", import.meta.url);
  /** @type {{interpreter: string, sizes: Record<string, number>}} */
  const { interpreter, sizes } = await (await get(new URL("python.json", assets))).json();
  const indexURL = new URL(interpreter, assets).href;
  let [loaded, total] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    report({ stage: loaded < total ? "downloading" : "starting", loaded, total });
  };
  const fetchFile = (/** @type {string} */ name, /** @type {string | URL} */ folder = indexURL) => {
    total += sizes[name];
    return download(new URL(name, folder), sizes[name], count);
  };
  const fetchScript = async (/** @type {string} */ name) => {
    if (isForSandbox) return new TextDecoder().decode(await fetchFile(name));
    total += sizes[name];
    const module = await import(indexURL + name);
    count(sizes[name]);
    return module;
  };
  const packages = ["evolarium.zip.zlib", ...(isForSandbox ? ["own-code.zip.zlib"] : [])];

  const [wasm, lock, scripts, stdlib, ...archives] = await Promise.all([
    fetchFile("pyodide.asm.wasm"),
    get(new URL("pyodide-lock.json", indexURL)).then((response) => response.json()),
    Promise.all(SCRIPTS.map(fetchScript)),
    fetchFile("stdlib.zip.zlib").then(inflate),
    fetchFile("libraries.zip.zlib").then(inflate),
    ...packages.map((name) => fetchFile(name, assets).then(inflate)),
  ]);
  return { indexURL, total, wasm, lock, scripts, stdlib, archives };
}

/**
 * @param {Files} files @param {any[]} modules Its `scripts`, imported.
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPython({ indexURL, wasm, lock, stdlib, archives }, modules) {
  const [{ loadPyodide }, { default: createPyodideModule }] = modules;
  const held = new Map([
    [`${indexURL}pyodide.asm.wasm`, new Response(wasm, { headers: { "Content-Type": "application/wasm" } })],
    [`${indexURL}python_stdlib.zip`, new Response(stdlib)],
  ]);
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (address, options) => held.get(String(address)) ?? realFetch(address, options);
  /** @type {import("pyodide").PyodideAPI} */
  const pyodide = await loadPyodide({
    indexURL,
    packageBaseUrl: indexURL,
    lockFileContents: lock,
    createPyodideModule,
  });
  globalThis.fetch = realFetch;

  for (const archive of archives.splice(0)) {
    pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.runPython(SITE_PACKAGES) });
  }
  return pyodide;
}

/**
 * Gives the function that makes one call of browser/rpc.py.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {(name: string, packet: import("./wire.js").Packet) => import("./wire.js").Packet}
 */
export function caller(pyodide) {
  const answer = pyodide.pyimport("evolarium.browser.rpc").answer;
  return (name, packet) => {
    const given = pyodide.toPy(packet.buffers);
    const reply = answer(name, packet.text, given);
    const [text, buffers] = reply.toJs({ create_pyproxies: false });
    reply.destroy();
    given.destroy();
    return { text, buffers };
  };
}

/** @param {URL} url */
export async function get(url) {
  const response = await fetch(url).catch(() => {
    throw new Error(`the download of ${fileName(url)} failed`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${fileName(url)}`);
  return response;
}

/**
 * @param {URL} url
 * @param {number} size The length that the file must have.
 * @param {(bytes: number) => void} count Told of each piece as it arrives.
 */
async function download(url, size, count) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ ((await get(url)).body).getReader();
  const bytes = new Uint8Array(size);
  let length = 0;
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      bytes.set(piece.value, length);
      length += piece.value.length;
      count(piece.value.length);
    }
  } catch {
    length = Number.NaN;
  }
  if (length !== size) throw new Error(`the download of ${fileName(url)} was cut off or damaged`);
  return bytes;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflate(bytes) {
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).arrayBuffer();
}

/** @param {URL} url */
function fileName(url) {
  return url.pathname.split("/").at(-1);
}
