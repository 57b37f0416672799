/** Downloads and starts Pyodide, NumPy, msgspec and our package, inside a worker. */

/**
 * @typedef {object} Progress
 * @property {"downloading" | "starting" | "ready"} stage
 * @property {number} loaded Bytes so far, after the host's compression is undone.
 * @property {number} total
 */

const ASSETS = new URL("../", import.meta.url);
const SITE_PACKAGES = "import site; site.getsitepackages()[0]";
const COUNTED_FILES = [
  "pyodide.asm.wasm",
  "stdlib.zip.zlib",
  "libraries.zip.zlib",
  "evolarium.zip",
  "pyodide.mjs",
  "pyodide.asm.mjs",
];

/**
 * @param {(progress: Progress) => void} report
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function boot(report) {
  /** @type {{interpreter: string, sizes: Record<string, number>}} */
  const { interpreter, sizes } = await (await get(new URL("python.json", ASSETS))).json();
  const indexURL = new URL(interpreter, ASSETS).href;
  const total = COUNTED_FILES.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    report({ stage: loaded < total ? "downloading" : "starting", loaded, total });
  };
  const fetchFile = (/** @type {string} */ name, /** @type {string | URL} */ folder = indexURL) =>
    download(new URL(name, folder), sizes[name], count);
  const importFile = async (/** @type {string} */ name) => {
    const module = await import(indexURL + name);
    count(sizes[name]);
    return module;
  };

  // Pyodide reports no progress and hangs on a broken download, so we fetch its files and hand them over.
  const [wasm, stdlib, libraries, evolarium, { loadPyodide }, { default: createPyodideModule }, lock] =
    await Promise.all([
      fetchFile("pyodide.asm.wasm"),
      fetchFile("stdlib.zip.zlib").then(inflate),
      fetchFile("libraries.zip.zlib").then(inflate),
      fetchFile("evolarium.zip", ASSETS),
      importFile("pyodide.mjs"),
      importFile("pyodide.asm.mjs"),
      get(new URL("pyodide-lock.json", indexURL)).then((response) => response.json()),
    ]);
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

  for (const archive of [libraries, evolarium]) {
    pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.runPython(SITE_PACKAGES) });
  }
  pyodide.runPython("import evolarium.browser.rpc");
  report({ stage: "ready", loaded, total });
  return pyodide;
}

/** @param {URL} url */
async function get(url) {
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
