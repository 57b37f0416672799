/** The five mutations, each with its chance: a parent, its child, and every difference between them. */

import { button, counted, html, number } from "../../kit/index.js";
import { geneCards, signed } from "../../views/genes.js";
import { network } from "../../views/network.js";
import { chance, Figure, marked, SEED } from "./parts/base.js";

/** Each chance, with Python's name for what it did and the words for that. */
const KINDS = {
  weight: ["weight", "weight", "changed"],
  enable: ["enable", "link", "switched on"],
  disable: ["disable", "link", "switched off"],
  split: ["split", "link", "split"],
  newLink: ["new_link", "link", "added"],
};
const NOTES = {
  enable: "switched on",
  disable: "switched off",
  split: "split",
  halves: "from a split",
  new_link: "new link",
};
const STYLES = { redraw: "Redrawn", nudge: "Nudged" };
const LONGEST_LINE = 40;

/** What a mutation did, in words. @param {Record<string, number[]>} changes */
export function summary(changes) {
  const done = Object.values(KINDS).filter(([key]) => changes[key].length);
  return done.map(([key, thing, verb]) => `${counted(changes[key].length, thing)} ${verb}`).join(", ");
}

export default class extends Figure {
  static heading = "Mutation";
  static sources = ["brains.kinds.neat.mutation"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    weight: chance(0.1, "Weight", "For each link: the chance that its weight changes."),
    enable: chance(0.1, "Enable", "For each link that is off: the chance that it comes on."),
    disable: chance(0.1, "Disable", "For each link that is on: the chance that it goes off."),
    split: chance(0.1, "Split link", "For each link that is on: the chance of a neuron in it."),
    newLink: chance(0.1, "New link", "For the whole genome: the chance of one more link."),
    style: { value: "redraw", choices: STYLES },
    seed: { ...SEED, value: 19 },
    /** The seed and the chances of each child that was kept. */
    line: { value: [] },
  };

  get #step() {
    const { seed, line, ...chances } = this.values;
    return [seed, chances];
  }

  async compute() {
    const result = await this.call("chapters.neat.mutants.descend", {
      steps: [this.values.line, [this.#step]].flat(),
    });
    const touched = Object.values(result.changes).flat();
    const [parent, child] = result.graphs;
    return { ...result, graphs: [parent, marked(child, (id) => touched.includes(id) && "changed")] };
  }

  /** @param {import("../../views/graph.js").Link} link */
  #look = ({ id }) => {
    const { changes, graphs } = this.result;
    const notes = Object.entries(NOTES).flatMap(([key, note]) => (changes[key].includes(id) ? note : []));
    const old = graphs[0].links.find((/** @type {{id: number}} */ link) => link.id === id);
    return {
      note: [...(changes.weight.includes(id) ? [`was ${signed(old.weight)}`] : []), ...notes].join(", "),
    };
  };

  view() {
    const { line } = this.values;
    const { graphs, lengths, games, changes } = this.result;
    /** @param {[string, string[]]} kind */
    const dial = ([input, [key, thing, verb]]) =>
      html`<div class="dial">${this.control(input)}
        <span class="tally" ?data-some=${changes[key].length}>${counted(changes[key].length, thing)} ${verb}</span></div>`;
    /** @param {string} name @param {number} who */
    const side = (name, who) =>
      html`<section class="stack" aria-label=${name}>
        <h4 class="caption">${name} <span>Mean length in ${games} games <b>${number(lengths[who], 1)}</b></span></h4>
        ${network(graphs[who], { label: name, among: graphs, aspect: 1.6 })}
        ${geneCards(graphs[who], who ? this.#look : undefined)}
      </section>`;

    return html`<div class="dials panel optional">${Object.entries(KINDS).map(dial)}</div>
      <div class="row">
        ${this.dice("Mutate again", { primary: true })}
        ${button("Keep the child", () => this.set({ line: [...line, this.#step] }), { disabled: line.length >= LONGEST_LINE })}
        ${button("Start over", () => this.set({ line: [] }), { disabled: !line.length })}
        <span class="row end optional">
          <span class="muted">A weight is</span>
          ${this.segments("How a weight changes", "style")}
        </span>
      </div>
      <p role="status" class="outcome">The child: ${summary(changes) || "an exact copy, this time"}.</p>
      <div class="columns board-genes child-first" data-linked>
        ${side(line.length ? `Parent, after ${counted(line.length, "generation")}` : "Parent", 0)}${side("Child", 1)}
      </div>`;
  }
}
