/** Two parents lined up by innovation number, and their child. */

import { choice, html, reducedMotion } from "../../kit/index.js";
import { network } from "../../views/network.js";
import { chance, marked, SEED } from "./parts/base.js";
import { COLOURS, LETTERS, Pair } from "./parts/pair.js";

/** @typedef {import("../../views/graph.js").Link} Link */

const FITTER = { a: "A is fitter", tie: "A tie", b: "B is fitter" };
/** @type {Record<string, number>} */
const LEADS = { a: 1, tie: 0, b: -1 };

export default class extends Pair {
  static heading = "Mating";
  static sources = ["brains.kinds.neat.crossover"];
  /** @type {typeof Pair.inputs} */
  static inputs = {
    lead: {
      value: 0,
      label: "A’s fitness minus B’s",
      min: -10,
      max: 10,
      step: 0.5,
      help: "Only its sign matters: a lead of 0.5 counts as much as one of 10.",
    },
    stayOff: chance(
      0.75,
      "Stay disabled",
      "For a gene that is off in either parent: the chance that it is off in the child.",
    ),
    seed: SEED,
    edits: { value: [] },
  };

  #born = "";

  async compute() {
    const { edits, lead, stayOff, seed } = this.values;
    const result = await this.call("chapters.neat.parents.mate", { edits, lead, stay_off: stayOff, seed });
    const { origins, child } = result;
    const birth = `${seed} ${Math.sign(lead)}`;
    if (this.#born && birth !== this.#born && !reducedMotion.matches)
      requestAnimationFrame(() => this.#handDown());
    this.#born = birth;
    return {
      ...result,
      cards: [0, 1].map((who) =>
        marked(result.graphs[who], (id) => origins[id]?.includes(who) && COLOURS[who]),
      ),
      childCards: marked(child, (id) => origins[id].length === 1 && COLOURS[origins[id][0]]),
    };
  }

  /** Each of the child's cards slides in from the parent that gave it. */
  #handDown() {
    for (const [place, card] of this.querySelectorAll(".aligned-column > .gene:last-child").entries()) {
      const [who] = this.result.origins[card.getAttribute("data-gene") ?? ""] ?? [];
      const from = card.parentElement?.children[1 + who]?.getBoundingClientRect();
      const to = card.getBoundingClientRect();
      const start = { translate: from && `${from.x - to.x}px ${from.y - to.y}px`, opacity: 0 };
      card.animate([start, { opacity: 1, offset: 0.3 }, { translate: "0 0" }], {
        duration: 420,
        delay: 25 * place,
        easing: "ease-out",
        fill: "backwards",
      });
    }
  }

  #story() {
    const { origins, kinds } = this.result;
    const ids = Object.keys(kinds);
    const matching = ids.filter((id) => kinds[id] === "matching").length;
    const taken = Object.keys(origins).length - matching;
    const lost = ids.length - matching - taken;
    const { lead } = this.values;
    const giver = lead ? `the fitter parent, ${LETTERS[Number(lead < 0)]}` : "both parents, since they tie";
    const rest = lost ? ` Left behind: ${lost}${lead ? "" : ", which would have closed a loop"}.` : "";
    return html`Matching genes: <b>${matching}</b>, each from either parent by a coin toss. Others: <b>${taken}</b>, from ${giver}.${rest}`;
  }

  view() {
    const { graphs, cards, child, childCards, origins } = this.result;
    const among = [...graphs, child];
    /** @param {Link} link */
    const origin = ({ id }) => ({
      note: origins[id].length > 1 ? "from both" : `from ${LETTERS[origins[id][0]]}`,
    });
    const { lead } = this.values;
    const fitter = lead ? (lead > 0 ? "a" : "b") : "tie";
    return html`<div class="stack" data-linked>
        <div class="trio couple">
          ${this.panel(0, among)}${this.panel(1, among)}
          <section class="genome child" aria-label="Child">
            <h4 class="caption">Child</h4>
            ${network(child, { label: "Child", among })}
            <div class="row">${this.dice("Mate again", { primary: true })}</div>
          </section>
        </div>
        <div class="row fitter">
          ${choice("Which parent is fitter", FITTER, fitter, (key) => this.set({ lead: LEADS[key] }))}
          <p role="status" class="outcome">${this.#story()}</p>
        </div>
        ${this.alignment(({ id }) => ({ faded: !origins[id] }), [{ label: "Child", colour: "ink", graph: childCards, look: origin }], cards)}
      </div>
      <div class="panel optional two-fields">${this.controls()}</div>`;
  }
}
