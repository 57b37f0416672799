/** The distance between two genomes, worked out term by term, against the threshold for one species. */
import { html, nothing, number } from "../../kit/index.js";
import { Pair, TYPED } from "./parts/pair.js";

/** @typedef {import("../../views/graph.js").Link} Link */

/** @param {number} value @param {string} label @param {string} help */
const coefficient = (value, label, help) => ({ value, label, help, min: 0, max: 5, step: 0.05 });

export default class extends Pair {
  static styles = [...Pair.styles, "chapters/neat/distance.css"];
  static heading = "Distance calculator";
  static sources = [
    "brains.kinds.neat.distance.compare",
    "brains.kinds.neat.distance.terms",
    "evolution.speciation.sort_into_species",
  ];
  static operator = "distance";
  /** @type {typeof Pair.inputs} */
  static inputs = {
    excess: coefficient(1, "Excess, c₁", "For genes newer than all of the other’s."),
    disjoint: coefficient(0.5, "Disjoint, c₂", "For the other genes that only one has."),
    weight: coefficient(0.25, "Gap, c₃", "For the mean gap between matching genes."),
    threshold: { ...coefficient(0.6, "Threshold", "Genomes this near are of one species."), step: 0.01 },
    countDisabled: {
      value: true,
      label: "Count disabled genes",
      help: "If not, a gene that is off counts as missing.",
    },
    ...TYPED,
    edits: { value: [] },
  };

  noun = "Genome";

  async compute() {
    const { values, couple } = this;
    const { countDisabled, genomeA, genomeB, ...rest } = values;
    const own = await this.own?.call(couple);
    // The sums are shown with the values that they were made from, even while a slider is ahead of them.
    return {
      ...(await this.call("chapters.neat.parents.measure", {
        ...rest,
        ...couple,
        own,
        count_disabled: countDisabled,
      })),
      values,
    };
  }

  /** @param {Link} link @param {number} who */
  #look = ({ id, weight, enabled }, who) => {
    const { kinds, graphs, values, own } = this.result;
    const twin = graphs[0].links.find((/** @type {Link} */ link) => link.id === id);
    const gap = who === 1 && kinds[id] === "matching";
    return {
      faded: !enabled && !values.countDisabled && own === null,
      note: gap ? `gap ${number(Math.abs(weight - twin.weight), 2)}` : "",
    };
  };

  editorNote() {
    return html` <span class="muted">δ = ${number(this.result.own ?? this.result.distance, 3)}</span>`;
  }

  view() {
    const { found, terms, together, values, own } = this.result;
    const [isOwn, distance] = [own !== null, own ?? this.result.distance];
    const { threshold } = values;
    /** @param {number} count */
    const share = (count) =>
      html`<span class="fraction"><span>${count}</span><i> / </i><span>${found.size}</span></span>`;
    const factors = {
      excess: share(found.excess),
      disjoint: share(found.disjoint),
      weight: number(found.weight_gap, 3),
    };
    /** @param {[string, unknown]} term */
    const worked = ([key, factor]) =>
      html`<div class="term" data-term=${key}>
        <div class="sum">${number(values[key])} × ${factor} = <b>${number(terms[key], 3)}</b></div>${this.control(key)}
      </div>`;
    // The scale moves in doublings, so that it holds still while a slider is dragged.
    const scale = 2 ** Math.ceil(Math.log2(Math.max(1, 1.05 * distance, 1.05 * threshold)));
    const keys = Object.keys(factors);
    const sum = isOwn
      ? html`Your δ = <b>${number(own, 3)}</b> <small class="muted">(built-in ${number(this.result.distance, 3)})</small>`
      : html`δ = ${keys.map((key) => number(terms[key], 3)).join(" + ")} = <b>${number(distance, 3)}</b>`;
    const bars = isOwn ? [["own", own]] : keys.map((key) => [key, terms[key]]);
    const verdict = html`<div class="verdict panel two-fields">
        <p role="status">
          <span class="sum">${sum}</span>
          <strong ?data-together=${together}>${together ? "Within: one species" : "Over: two species"}</strong>
        </p>
        <div class="ruler" aria-hidden="true" style="--scale: ${scale}">
          ${bars.map(([key, size]) => html`<i data-term=${key} style="--size: ${size}"></i>`)}
          <span style="--size: ${threshold}" ?data-far=${threshold > scale / 2}>Threshold ${number(threshold)}</span>
        </div>
        ${this.controls("threshold", ...(isOwn ? [] : ["countDisabled"]))}
      </div>`;
    // The reader's own distance is shown next to its code.
    return html`${isOwn ? verdict : nothing}
      <div class="stack" data-linked>
        <div class="couple">${this.panel(0)}${this.panel(1)}</div>
        ${this.alignment(this.#look)}
      </div>
      ${isOwn ? nothing : html`<div class="trio distance-terms">${Object.entries(factors).map(worked)}</div>${verdict}`}`;
  }
}
