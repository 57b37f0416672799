/** A population that starts with no links, drifts apart, and is sorted into species. */
import { counted, html, number, speciesColour, stats, svg } from "../../kit/index.js";
import { Figure, SEED } from "./parts/base.js";

/** @typedef {{place: number, graph: import("../../views/graph.js").Graph, distance: number}} Member */

/** A link's mark on its cell, by where the link leads. */
const SHAPES = { left: "M.4-.45v.9L-.45 0z", right: "M-.4-.45v.9L.45 0z", hidden: "M-.3-.3h.6v.6h-.6z" };

/** A genome at a glance: the cells that it reads, on a board where the snake faces up. @param {Member["graph"]} graph */
function glyph({ nodes, links, board }) {
  const side = board ?? 1;
  const marks = links.map(({ source, target, weight, enabled }) => {
    if (!enabled || source >= side * side) return null;
    const name = nodes.find(({ id }) => id === target)?.name;
    return svg`<path d=${SHAPES[name === "left" || name === "right" ? name : "hidden"]} fill="var(--${weight < 0 ? "negative" : "positive"})"
      transform="translate(${source % side} ${side - 1 - Math.floor(source / side)})" />`;
  });
  const middle = Math.floor(side / 2);
  return html`<svg viewBox="-.7 -.7 ${side + 0.4} ${side + 0.4}" aria-hidden="true">
    <circle cx=${middle} cy=${side - 1 - middle} r=".2" fill="var(--edge)" />${marks}</svg>`;
}

export default class extends Figure {
  static heading = "Sorting into species";
  static sources = ["evolution.speciation.sort_into_species", "browser.chapters.neat.species.sort"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    rounds: {
      value: 6,
      label: "Generations of mutation",
      min: 0,
      max: 20,
      step: 1,
      help: "At 0, no genome has a link. There is no selection here.",
    },
    threshold: {
      value: 0.9,
      label: "Threshold",
      min: 0,
      max: 2,
      step: 0.01,
      help: "How near a genome must be to a representative to join it.",
    },
    seed: SEED,
  };

  compute() {
    return this.call("chapters.neat.species.sort", this.values);
  }

  view() {
    /** @type {Member[][]} */
    const species = this.result;
    /** @param {Member} member @param {number} rank */
    const tile = ({ place, graph, distance }, rank) => {
      const relation = rank ? `${number(distance, 2)} from the representative` : "the representative";
      const label = `Genome ${place + 1}: ${counted(graph.links.length, "gene")}, ${relation}`;
      return html`<div class="tile" role="img" aria-label=${label} title=${label}>${glyph(graph)}${rank ? number(distance, 2) : "★"}</div>`;
    };
    /** @param {Member[]} members @param {number} id */
    const group = (members, id) =>
      html`<div class="species-group" role="group" aria-label="Species ${id + 1}" style="--key: var(--${speciesColour(id)})">${members.map(tile)}</div>`;
    const figures = {
      Genomes: species.flat().length,
      Species: species.length,
      Largest: Math.max(...species.map(({ length }) => length)),
    };
    return html`${this.controls()}
      <div class="row" role="status">${stats(figures)}<span class="end">${this.dice("Another population")}</span></div>
      <div class="species-groups">${species.map(group)}</div>
      <p class="help">Each tile is a genome: its board, with a mark on each cell that it reads. ◀ leads to the left output, ▶ to the right, ■ to a hidden
        neuron. A star marks a representative, and a number is the distance from it.</p>`;
  }
}
