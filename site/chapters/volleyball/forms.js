/** <evo-volleyball-forms>: one genome as a padded matrix, a masked graph and a link list, run and timed. */

import { canvas, choice, colour, html, legend, number, stats, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { graphOf, network } from "../../views/network.js";

/** @typedef {{weight: number, on: boolean}[][]} Rows For each neuron, the numbers that its sum runs over. */

const FORMS = {
  padded: ["Padded matrix", "A row for each neuron and a column for each source, used or not."],
  masked: ["Masked graph", "Every link that could run forward, each with a switch."],
  linked: ["Link list", "Only the links that are on, each with the number of its source."],
};
const KEYS = [
  { label: "Positive weight", colour: "positive" },
  { label: "Negative weight", colour: "negative" },
  { label: "Multiplied, and worth nothing", colour: "line" },
];

/** @param {any} form @returns {Rows} */
function rowsOf({ neurons, weights, mask, first_link: firsts }) {
  const start = (/** @type {number} */ row) => firsts?.[row] ?? (row * weights.length) / neurons;
  /** @type {Rows[number]} */
  const cells = Array.from(weights, (weight, link) => ({ weight, on: mask ? mask[link] > 0 : weight !== 0 }));
  return Array.from({ length: neurons }, (_, row) => cells.slice(start(row), start(row + 1)));
}

/** @param {Rows} rows @param {number} columns Of the widest form, so that all are drawn to one scale. @returns {import("../../views/canvas.js").Draw} */
const grid =
  (rows, columns) =>
  (context, { width }) => {
    const side = width / columns;
    const largest = Math.max(...rows.flat().map(({ weight, on }) => (on ? Math.abs(weight) : 0)));
    rows.forEach((cells, row) => {
      cells.forEach(({ weight, on }, column) => {
        const strength = 0.35 + 0.65 * Math.sqrt(Math.abs(weight) / largest);
        context.fillStyle = on ? colour(weight < 0 ? "negative" : "positive", strength) : colour("line");
        context.fillRect(column * side, row * side, 0.86 * side, 0.86 * side);
      });
    });
  };

export default class extends Widget {
  static heading = "One genome, three forms";
  static styles = ["chapters/volleyball/styles.css"];
  static sources = ["worlds.volleyball.forms", "brains.network.forward"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    generation: { value: 0, min: 0, step: 1 },
    capacity: {
      value: 16,
      label: "Capacity",
      unit: "hidden neurons",
      min: 0,
      max: 64,
      step: 1,
      help: "The room that the two fixed shapes keep for growth.",
    },
    crossed: { value: false, label: "Cross it first", help: "Show its child with another champion." },
  };

  /** @type {Uint8Array | undefined} */
  showcase;

  async setup() {
    this.showcase = await fetchShowcase("volleyball-neat");
  }

  async compute() {
    const { showcase, values } = this;
    const result = await this.call("chapters.volleyball.forms.compare", { showcase, ...values });
    const who = values.crossed
      ? `The child of champions ${result.generation} and ${result.mate}`
      : `The champion of generation ${result.generation}`;
    return {
      ...result,
      who,
      raised: result.capacity > values.capacity,
      graph: graphOf(result.network, result.ports),
    };
  }

  view() {
    const { generations, generation, who, hidden, raised, graph, linked, moments, gap, agree } = this.result;
    return html`<div class="split">
        ${network(graph, { label: who, height: 250 })}
        <div class="stack">
          <span class="row">
            <span class="muted">Champion of generation</span>
            ${choice("Generation", generations, String(generation), (g) => this.set({ generation: Number(g) }))}
          </span>
          ${this.controls()}
          <p class="help">${who}. Links: ${linked.weights.length}. Hidden neurons: ${hidden}.
            ${raised ? `It does not fit, so the capacity has been raised to ${hidden}.` : ""}</p>
        </div>
      </div>
      <div class="columns forms">${Object.entries(FORMS).map(([name, words]) => this.#form(name, words))}</div>
      ${legend(KEYS)}
      <p class="panel" role="status">
        <strong>${agree ? "All three agree." : "They disagree."}</strong>
        Over ${moments} moments of a match, the largest gap between their outputs is ${gap ? gap.toExponential(0).replace("-", "−") : 0}.
      </p>`;
  }

  /** @param {string} name @param {string[]} words */
  #form(name, [title, help]) {
    const { padded, [name]: form } = this.result;
    const columns = padded.weights.length / padded.neurons;
    const label = `${title}: ${form.neurons} rows, ${form.weights.length} weights`;
    return html`<div class="stack" role="group" aria-label=${title}>
      <div><strong>${title}</strong><p class="help">${help}</p></div>
      ${stats({ Weights: form.weights.length, Bytes: form.bytes, "A pass": `${number(form.seconds * 1e9)} ns` })}
      ${canvas(grid(rowsOf(form), columns), { label, aspect: columns / (name === "linked" ? form : padded).neurons })}
    </div>`;
  }
}
