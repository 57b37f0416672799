/** The form in which values cross to Python and back. py/evolarium/browser/rpc.py describes it. */

/** @typedef {{text: string, buffers: Uint8Array<ArrayBuffer>[]}} Packet */

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayBufferView>} */
const TYPED_ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
};

/**
 * Bytes are copied, so the packet can be transferred and the caller keeps its own.
 * @param {unknown} value
 * @returns {Packet}
 */
export function pack(value) {
  /** @type {Packet["buffers"]} */
  const buffers = [];
  const text = JSON.stringify(value, (_key, item) => {
    if (typeof item === "number" && !Number.isFinite(item)) return { $number: String(item) };
    if (item instanceof ArrayBuffer) return { $bytes: buffers.push(new Uint8Array(item.slice(0))) - 1 };
    if (item instanceof Uint8Array) return { $bytes: buffers.push(new Uint8Array(item)) - 1 };
    if (ArrayBuffer.isView(item)) return Array.from(/** @type {Float64Array} */ (item));
    return item;
  });
  return { text, buffers };
}

/**
 * @param {Packet} packet
 * @returns {any}
 */
export function unpack({ text, buffers }) {
  return JSON.parse(text, (_key, item) => {
    if (typeof item !== "object" || item === null) return item;
    if ("$number" in item) return Number(item.$number);
    if ("$bytes" in item) return buffers[item.$bytes];
    if ("$array" in item) {
      return Object.assign(new TYPED_ARRAYS[item.dtype](buffers[item.$array].buffer), { shape: item.shape });
    }
    return item;
  });
}

/**
 * The options with which `postMessage` moves a packet's buffers instead of copying them.
 * @param {Packet} packet
 */
export function transferring({ buffers }) {
  return { transfer: buffers.map((bytes) => bytes.buffer) };
}
