/** Two genomes and the one table that numbers their genes. */
import { html } from "../../kit/index.js";
import { marked } from "./parts/base.js";
import { Pair } from "./parts/pair.js";

export default class extends Pair {
  static heading = "Innovation numbers";
  static sources = [
    "brains.kinds.neat.innovations.Innovations",
    "brains.kinds.neat.mutation.split",
    "brains.kinds.neat.innovations.number",
  ];
  static inputs = { edits: { value: [] } };

  noun = "Twin";

  async compute() {
    const result = await this.call("chapters.neat.parents.history", this.values);
    const graphs = [0, 1].map((who) =>
      marked(result.graphs[who], (id) => result.added[who].includes(id) && "changed"),
    );
    return { ...result, graphs };
  }

  view() {
    const { table, known } = this.result;
    /** @type {number[]} */
    const added = this.result.added.flat().sort((/** @type {number} */ a, /** @type {number} */ b) => a - b);
    /** @param {number} id */
    const news = (id) =>
      `${table[id - 1].join(" → ")} ${id > known ? "is new, and gets the next number:" : "is in the table, and gets its old number:"} #${id}. `;
    /** @param {string[]} ends @param {number} place */
    const entry = (ends, place) =>
      html`<li ?data-touched=${added.includes(place + 1)}><b>#${place + 1}</b> ${ends.join(" → ")}</li>`;
    return html`<div class="stack" data-linked>
      <div class="trio couple">
        ${this.panel(0)}${this.panel(1)}
        <section class="genome" aria-label="The table"><h4 class="caption">The shared table</h4><ol class="innovations" tabindex="0">${table.map(entry)}</ol></section>
      </div>
      <p role="status" class="outcome two-lines">${added.length ? added.map(news) : "Add a link to one twin, or split one. Then do the same to the other."}</p>
      ${this.alignment(({ id, mark }) => ({ note: mark && (id > known ? "new" : "reused") }))}
    </div>`;
  }
}
