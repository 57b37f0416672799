/** The base of the widgets with two genomes that the reader edits. Python applies the list of edits. */

import { button, field, html, icon, nothing } from "../../../kit/index.js";
import { alignedGenes } from "../../../views/genes.js";
import { network } from "../../../views/network.js";
import { Figure } from "./base.js";
import { typeGenomes } from "./typing.js";

/**
 * @typedef {import("../../../views/graph.js").Graph} Graph
 * @typedef {import("../../../views/graph.js").Link} Link
 * @typedef {import("../../../views/genes.js").Look} Look
 * @typedef {{who: number, do: string, gene?: number, weight?: number, ends?: number[]}} Edit
 */

export const LETTERS = ["A", "B"];
export const COLOURS = ["parent-a", "parent-b"];
/** The inputs of a figure whose genomes can be typed. While both are empty, it has those of the paper's figure 4. */
export const TYPED = { genomeA: { value: "" }, genomeB: { value: "" } };
const WEIGHT_REACH = 3;
const CHOSEN = '.gene[aria-pressed="true"]';

/** @param {Graph} graph @param {number[]} ends */
const arrow = ({ nodes }, ends) => ends.map((end) => nodes.find(({ id }) => id === end)?.name).join(" → ");

export class Pair extends Figure {
  /** What the two are called, before their letters. */
  noun = "Parent";
  /** @type {{who: number, gene: number} | undefined} The gene in the editor. */
  #picked;
  /** @type {{who: number, node: number, graph: Graph} | undefined} The node from which a link is being drawn. */
  #anchor;

  /** @param {number} who */
  nameOf = (who) => `${this.noun} ${LETTERS[who]}`;

  /** The two genomes, as Python takes them. */
  get couple() {
    const { genomeA, genomeB, edits } = this.values;
    return { texts: [genomeA, genomeB], edits };
  }

  /** The caption's words about the paper's genomes go once others are typed. */
  update() {
    this.toggleAttribute("data-typed", this.couple.texts.some(Boolean));
    super.update();
  }

  /** The edits with one more. A dragged weight is one edit, not a hundred. @param {Edit} edit */
  #with(edit) {
    const { edits } = this.values;
    const last = edits.at(-1);
    const again =
      edit.do === "weigh" && last?.do === "weigh" && last.who === edit.who && last.gene === edit.gene;
    this.#anchor = undefined;
    return { edits: [...(again ? edits.slice(0, -1) : edits), edit] };
  }

  /** @param {Edit} edit */
  edit(edit) {
    return this.set(this.#with(edit));
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  #find(selector) {
    return this.querySelector(selector);
  }

  /** The focus goes to the editor and back, so that a keyboard need not cross every card between. @param {{who: number, gene: number}} [picked] */
  async #pick(picked) {
    const card = this.#find(CHOSEN);
    this.#picked = picked;
    this.#anchor = undefined;
    this.update();
    await null;
    const [editor, chosen] = [this.#find(".editor"), this.#find(CHOSEN)];
    // On a phone the cards are a long list, and the editor lies over those below its own.
    if (chosen) editor?.style.setProperty("top", `${chosen.offsetTop + chosen.offsetHeight}px`);
    (editor ?? card)?.focus({ preventScroll: true });
    editor?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} who @param {import("../../../views/network.js").Part} part */
  #pickIn(who, { node, link }) {
    const anchor = this.#anchor;
    if (link) return this.#pick({ who, gene: link.id });
    if (!node) return;
    if (anchor?.who === who && anchor.node !== node.id)
      return this.edit({ who, do: "link", ends: [anchor.node, node.id] });
    /** @type {Graph} */
    const graph = this.result.graphs[who];
    const nodes = graph.nodes.map((one) => (one.id === node.id ? { ...one, mark: "accent" } : one));
    this.#anchor = anchor?.who === who ? undefined : { who, node: node.id, graph: { ...graph, nodes } };
    this.update();
  }

  /** One genome's graph, with what can be done to it as a whole. @param {number} who @param {Graph[]} among */
  panel(who, among = this.result.graphs) {
    const [name, graph] = [this.nameOf(who), this.result.graphs[who]];
    /** @type {number[][]} */
    const free = this.result.free[who];
    /** @param {{target: HTMLSelectElement}} event */
    const add = ({ target }) => {
      const ends = free[target.selectedIndex - 1];
      target.selectedIndex = 0;
      if (ends) this.edit({ who, do: "link", ends });
    };
    const drawing = this.#anchor?.who === who ? this.#anchor.graph : undefined;
    return html`<section class="genome" aria-label=${name} style="--key: var(--${COLOURS[who]})">
      <h4 class="caption key">${name} <span>${drawing ? "Now pick its end" : nothing}</span></h4>
      ${network(drawing ?? graph, { label: name, among, onPick: (part) => this.#pickIn(who, part) })}
      <div class="row optional">
        <select aria-label="Add a link to ${name}" ?disabled=${!free.length} @change=${add}>
          <option>Add link</option>${free.map((ends) => html`<option>${arrow(graph, ends)}</option>`)}
        </select>
        <button aria-label="Mutate ${name}" title="Mutate" @click=${() => this.edit({ who, do: "mutate" })}>${icon("dice")}<span>Mutate</span></button>
      </div>
    </section>`;
  }

  /**
   * The two genomes lined up, over any further rows, and the editor of the gene that is picked.
   * @param {(link: Link, who: number) => Look} lookOf @param {import("../../../views/genes.js").Row[]} [more]
   * @param {Graph[]} [graphs] The two, if their cards are tinted otherwise than their graphs.
   */
  alignment(lookOf, more = [], graphs = this.result.graphs) {
    const rows = graphs.map((graph, who) => ({
      label: this.nameOf(who),
      colour: COLOURS[who],
      graph,
      look: (/** @type {Link} */ link) => {
        const selected = this.#picked?.who === who && this.#picked.gene === link.id;
        return {
          ...lookOf(link, who),
          selected,
          onPick: () => this.#pick(selected ? undefined : { who, gene: link.id }),
        };
      },
    }));
    return html`<div class="alignment">${alignedGenes([...rows, ...more], this.result.kinds)}${this.#editor()}</div>`;
  }

  /** What the editor shows of the result, which on a phone is out of sight. @returns {unknown} */
  editorNote() {
    return nothing;
  }

  #editor() {
    const { who = 0, gene } = this.#picked ?? {};
    /** @type {Graph} */
    const graph = this.result.graphs[who];
    const link = graph.links.find(({ id }) => id === gene);
    const { edits } = this.values;
    const history = html`<span class="row end">
      ${!link && "genomeA" in this.values ? button("Type genomes", () => typeGenomes(this)) : nothing}
      ${button("Undo", () => this.set({ edits: edits.slice(0, -1) }), { disabled: !edits.length })}
      ${link ? nothing : button("Start over", () => this.set({ edits: [] }), { disabled: !edits.length })}
    </span>`;
    if (!link) {
      // The gene has gone, and its editor would take the focus with it.
      if (this.#picked && this.#find(".editor:focus-within"))
        queueMicrotask(() => this.#find(".editor-hint")?.focus({ preventScroll: true }));
      // If Undo or Start over brings a removed gene back, its editor stays shut.
      this.#picked = undefined;
      return html`<div class="row optional editor-hint" tabindex="-1">
        <span class="muted">Pick a card to edit its gene. Pick two nodes of a graph to link them.</span>${history}
      </div>`;
    }
    /** @param {string | number} entry */
    const weigh = async (entry) => {
      const limits = { low: -WEIGHT_REACH, high: WEIGHT_REACH };
      const weight =
        typeof entry === "string" ? await this.call("fields.number", { text: entry, ...limits }) : entry;
      await this.change(this.#with({ who, do: "weigh", gene, weight }));
    };
    const value = Number(link.weight.toPrecision(6));
    const title = `${this.nameOf(who)}, gene ${gene}`;
    return html`<div class="editor" role="group" aria-label="Edit ${title}" tabindex="-1" data-who=${who}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.#pick()}>
      <div><b class="key">${title}</b> <span>${arrow(graph, [link.source, link.target])}</span>${this.editorNote()}</div>
      ${field({ label: "Weight", name: "gene-weight", value, min: -WEIGHT_REACH, max: WEIGHT_REACH, step: 0.05, onChange: weigh })}
      <div class="row">
        ${button(link.enabled ? "Switch off" : "Switch on", () => this.edit({ who, do: "switch", gene }))}
        ${button("Split", () => this.edit({ who, do: "split", gene }), { disabled: !link.enabled })}
        ${button("Remove", () => this.edit({ who, do: "remove", gene }))}${history}
      </div>
      <button class="quiet" aria-label="Close the editor" @click=${() => this.#pick()}>${icon("close")}</button>
    </div>`;
  }
}
