/** The five mutations, each with its chance: a parent, its child, and what each step drew. */

import { button, counted, html, nothing, number } from "../../kit/index.js";
import { geneCards, signed } from "../../views/genes.js";
import { network } from "../../views/network.js";
import { chance, Figure, marked, SEED } from "./parts/base.js";

/** @typedef {Record<string, {genes: number[], draws: number}>} Steps What each mutation drew, by its chance. */

/** Each chance, in the order of the steps: what it acts on, what it does, and why it may have nothing to draw for. */
const KINDS = {
  weight: ["weight", "changed"],
  enable: ["link", "switched on", "none was off"],
  disable: ["link", "switched off", "none was on"],
  split: ["link", "split", "none was on"],
  newLink: ["link", "added"],
};
/** A reader's own function can also remove a link. */
const CHANGES = { ...KINDS, remove: ["link", "removed"] };
const STYLES = { redraw: "Redrawn", nudge: "Nudged" };
const LONGEST_LINE = 40;

/** What a mutation did, in words. @param {Steps} steps */
export function summary(steps) {
  const done = Object.entries(CHANGES).filter(([key]) => steps[key]?.genes.length);
  return done.map(([key, [thing, verb]]) => `${counted(steps[key].genes.length, thing)} ${verb}`).join(", ");
}

export default class extends Figure {
  static heading = "Mutation";
  static sources = ["brains.kinds.neat.mutation"];
  static operator = "mutate";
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
    /** The child of the reader's own function that `line` starts from, if one was kept. */
    kept: { value: {} },
  };

  get #step() {
    const { seed, line, kept, ...chances } = this.values;
    return [seed, chances];
  }

  async compute() {
    const descent = { steps: [this.values.line, [this.#step]].flat(), kept: this.values.kept };
    const own = await this.own?.call(descent);
    const result = await this.call("chapters.neat.mutants.descend", { ...descent, own });
    const touched = [result.halves, ...Object.values(result.steps).map(({ genes }) => genes)].flat();
    const [parent, child] = result.graphs;
    return { ...result, graphs: [parent, marked(child, (id) => touched.includes(id) && "changed")] };
  }

  /** @param {import("../../views/graph.js").Link} link */
  #look = ({ id }) => {
    const { steps, halves, graphs } = this.result;
    const old = graphs[0].links.find((/** @type {{id: number}} */ link) => link.id === id);
    const notes = Object.entries(KINDS)
      .filter(([key]) => steps[key].genes.includes(id))
      .map(([key, [, verb]]) => (key === "weight" ? `was ${signed(old.weight)}` : verb));
    return { note: halves.includes(id) ? "from a split" : notes.join(", ") };
  };

  /** A chance, over what its own step drew. @param {[string, string[]]} kind */
  #chance = ([key, [, verb, none]]) => {
    const { genes, draws } = this.result.steps[key];
    return html`<div class="chance">${this.control(key)}
      <span class="tally" ?data-some=${genes.length}><b>${genes.length} of ${draws}</b> ${draws ? verb : none}</span></div>`;
  };

  #outcome() {
    const { graphs, steps, exceeded, own } = this.result;
    const size = `With ${graphs[1].links.length} genes it is too large to keep: a parent here has at most ${exceeded}.`;
    const isLast = this.values.line.length >= LONGEST_LINE;
    const limit = exceeded ? size : isLast ? `This figure keeps at most ${LONGEST_LINE} generations.` : "";
    return html`${own ? "The child of your mutate" : "The child"}: ${summary(steps) || "an exact copy, this time"}. <b>${limit}</b>`;
  }

  view() {
    const { line } = this.values;
    const { graphs, lengths, games, generations, exceeded, own } = this.result;
    /** @param {string} name @param {number} who */
    const side = (name, who) =>
      html`<section class="generation" aria-label=${name}>
        <h4 class="caption">${name} <span>Mean length, ${games} games <b>${number(lengths[who], 1)}</b>
          ${who ? html`<span class="parent-score">(parent ${number(lengths[0], 1)})</span>` : nothing}</span></h4>
        <div ?data-picture=${who}>${network(graphs[who], { label: name, among: graphs, aspect: 1.6 })}</div>
        <div class="cards" role="group" aria-label="Genes" tabindex="0">${geneCards(graphs[who], who ? this.#look : undefined)}</div>
      </section>`;
    const keep = () =>
      this.set(
        own
          ? { line: [], kept: { genes: own, generations: generations + 1 } }
          : { line: [...line, this.#step] },
      );

    return html`<div class="chances panel optional" ?hidden=${own}>
        ${Object.entries(KINDS).map(this.#chance)}
        <p class="help">The steps run in this order, each on what the one before it left.</p>
      </div>
      <div class="row">
        ${this.dice("Mutate again", { primary: true })}
        ${button("Keep the child", keep, { disabled: Boolean(exceeded) || line.length >= LONGEST_LINE })}
        ${button("Start over", () => this.set({ line: [], kept: {} }), { disabled: !generations && !line.length })}
        <span class="row end optional" ?hidden=${own}>
          <span class="muted">Weights</span>
          ${this.segments("How a weight changes", "style")}
        </span>
      </div>
      <div class="columns board-genes child-first" data-linked>
        ${side(generations ? `Parent, ${generations} kept` : "Parent", 0)}${side("Child", 1)}
      </div>
      <p role="status" class="outcome">${this.#outcome()}</p>`;
  }
}
