/** Fetches what `python build.py data NAME` made for site/data/NAME.toml. */

/** Any file of site/data. @param {string} file */
export async function fetchData(file) {
  const response = await fetch(new URL(`../data/${file}`, import.meta.url));
  if (!response.ok) throw new Error(`Could not download ${file} (${response.status}).`);
  return response;
}

/**
 * @param {string} _key
 * @param {any} value
 */
function typedArrays(_key, value) {
  if (!value?.dtype) return value;
  const array = value.dtype === "int" ? Int32Array.from(value.data) : Float32Array.from(value.data);
  return Object.assign(array, { shape: value.shape });
}

/**
 * A recorded Replay, shaped as Python would give it, which needs no Python. Its `showcase` field holds
 * the run's `seed`, and `scores` by generation, taken on that many unseen `episodes`.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function fetchRecording(name) {
  return JSON.parse(await (await fetchData(`${name}.json`)).text(), typedArrays);
}

/**
 * The individuals themselves, for `Showcase.from_bytes` in Python.
 * @param {string} name
 */
export async function fetchShowcase(name) {
  return new Uint8Array(await (await fetchData(`${name}.showcase`)).arrayBuffer());
}
