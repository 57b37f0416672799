/** A modular brain: a column for each layer, a box for each section and a dot for each neuron. */
import { guard } from "lit-html/directives/guard.js";
import { canvas, colour, font, html, mix } from "../../../kit/index.js";
import { disc } from "../../../views/worlds/ecosystem.js";

/**
 * @typedef {{id: number, size: number, activation: string, synapse: string}} Cluster
 * @typedef {object} Portrait From evolarium.browser.chapters.ecosystem.brains.
 * @property {Cluster[][]} layers
 * @property {number} inputs
 * @property {Int32Array} sources
 * @property {Int32Array} targets
 * @property {Float32Array} weights
 * @typedef {{x: number, y: number}} Spot
 */

const OUTPUTS = ["thrust", "turn"];
const [LEFT, RIGHT] = [18, 24];
/** @type {Record<string, number[]>} The outline of a section tells its synapse type. */
const DASHES = { plain: [], delayed: [5, 3], hebbian: [1, 2.5] };

/**
 * Where each section goes, and each neuron in the order of its slot.
 * @param {Portrait} portrait @param {import("../../../views/canvas.js").Size} size @param {number} gap Between sections, in neurons.
 */
function layOut({ layers }, { width, height }, gap) {
  const rows = layers.map((layer) => layer.reduce((sum, { size }) => sum + size + gap, 0));
  const pitch = Math.min(24, (height - 8) / Math.max(...rows));
  const columnAt = (/** @type {number} */ depth) =>
    LEFT + ((depth + 1) * (width - LEFT - RIGHT)) / (layers.length + 1);
  const boxes = layers.flatMap((layer, depth) => {
    let top = (height - rows[depth] * pitch) / 2;
    return layer.map((cluster) => {
      const box = { cluster, x: columnAt(depth), top };
      top += (cluster.size + gap) * pitch;
      return box;
    });
  });
  const hidden = boxes.flatMap(({ cluster, x, top }) =>
    Array.from({ length: cluster.size }, (_, place) => ({ x, y: top + (place + 0.5) * pitch })),
  );
  const outputs = OUTPUTS.map((_, place) => ({
    x: columnAt(layers.length),
    y: height / 2 + (place - 0.6) * 44,
  }));
  return { boxes, pitch, spots: [...hidden, ...outputs] };
}

/**
 * Links from the senses start at their input's place on the bar. Those that loop back are dashed.
 * @param {CanvasRenderingContext2D} context @param {Portrait} portrait @param {Spot[]} spots @param {number} height
 */
function drawLinks(context, { inputs, sources, targets, weights }, spots, height) {
  const strongest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0.5);
  for (const [link, source] of sources.entries()) {
    const strength = Math.abs(weights[link]) / strongest;
    // Links from the senses are too many to tell apart, so one in four is drawn.
    if (source === inputs || (source < inputs && link % 4 > 0)) continue;
    const from = spots[source - inputs - 1] ?? { x: LEFT, y: 6 + ((height - 12) * source) / inputs };
    const to = spots[targets[link] - inputs - 1];
    const bulge = from.x === to.x ? 0.4 * (to.y - from.y) : 0;
    const sign = weights[link] ? (weights[link] > 0 ? "positive" : "negative") : "edge";
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo((from.x + to.x) / 2 + bulge, (from.y + to.y) / 2, to.x, to.y);
    context.setLineDash(source > targets[link] ? [3, 3] : []);
    context.strokeStyle = colour(sign, source < inputs ? 0.2 : 0.2 + 0.5 * strength);
    context.lineWidth = 0.5 + 1.5 * strength;
    context.stroke();
  }
}

/**
 * @param {Portrait} portrait
 * @param {{height: number, state?: Float32Array, captions?: boolean, marked?: (cluster: Cluster) => boolean}} options
 *   With a `state`, neurons glow as they fire. `captions` names each section's neuron type.
 */
export function brainPicture(portrait, { height, state, captions, marked }) {
  const gap = captions ? 1.3 : 0.6;
  /** @type {import("../../../views/canvas.js").Draw} */
  const draw = (context, size) => {
    const { boxes, pitch, spots } = layOut(portrait, size, gap);
    const radius = Math.min(6, 0.33 * pitch);
    context.font = font(11);
    context.textAlign = "center";
    context.lineJoin = "round";
    /** @param {string} text @param {number} x @param {number} y */
    const write = (text, x, y) => {
      context.setLineDash([]);
      Object.assign(context, { strokeStyle: colour("surface"), lineWidth: 4, fillStyle: colour("muted") });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    };
    for (const { cluster, x, top } of boxes) {
      context.beginPath();
      context.roundRect(x - radius - 4, top - 1, 2 * radius + 8, cluster.size * pitch + 2, radius + 2);
      context.fillStyle = colour("surface", 0.9);
      context.fill();
      context.setLineDash(DASHES[cluster.synapse]);
      context.strokeStyle = colour(marked?.(cluster) ? "changed" : "ink");
      context.lineWidth = marked?.(cluster) ? 2.5 : 1.25;
      context.stroke();
      const room = (size.width - LEFT - RIGHT) / (portrait.layers.length + 1);
      if (captions)
        write(cluster.activation.slice(0, room < 50 ? 4 : undefined), x, top + cluster.size * pitch + 13);
    }
    context.setLineDash([]);
    for (const [neuron, { x, y }] of spots.entries()) {
      disc(context, x, y, radius);
      context.fillStyle = colour(
        mix("surface", "firing", Math.abs(state?.[portrait.inputs + 1 + neuron] ?? 0)),
      );
      context.fill();
      Object.assign(context, { strokeStyle: colour("edge"), lineWidth: 1 });
      context.stroke();
    }
    for (const [place, { x, y }] of spots.slice(-OUTPUTS.length).entries()) write(OUTPUTS[place], x, y + 19);
    context.fillStyle = colour("line");
    context.fillRect(0, 4, LEFT, height - 8);
    context.rotate(-Math.PI / 2);
    context.fillStyle = colour("ink");
    context.fillText(`${portrait.inputs} senses`, -height / 2, 13);
  };
  const widths = portrait.layers.map((layer) => layer.reduce((sum, { size }) => sum + size, 0));
  // The links are slow to paint and do not change from step to step, so they have a canvas of their own.
  const links = () =>
    canvas((context, size) => drawLinks(context, portrait, layOut(portrait, size, gap).spots, height), {
      label: `${portrait.weights.length} links`,
      height,
    });
  return html`<div class="brain-picture">
    ${guard([portrait], links)}${canvas(draw, { label: `A brain with layers of ${widths.join(", ")} neurons`, height })}
  </div>`;
}
