/** Two parents lined up by innovation number, and their child. */

import { choice, counted, html, reducedMotion } from "../../kit/index.js";
import { network } from "../../views/network.js";
import { chance, marked, SEED } from "./parts/base.js";
import { COLOURS, LETTERS, Pair, TYPED } from "./parts/pair.js";

/** @typedef {import("../../views/graph.js").Link} Link */

const FITTER = { a: "A is fitter", tie: "A tie", b: "B is fitter" };
/** @type {Record<string, number>} */
const LEADS = { a: 1, tie: 0, b: -1 };

export default class extends Pair {
  static heading = "Mating";
  static sources = ["brains.kinds.neat.crossover"];
  static operator = "crossover";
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
    ...TYPED,
    edits: { value: [] },
  };

  ownHint = "In a tie, A is given as the fitter.";
  #born = "";

  async compute() {
    const { lead, stayOff, seed } = this.values;
    const mating = { ...this.couple, lead, seed };
    const own = await this.own?.call(mating);
    const result = await this.call("chapters.neat.parents.mate", { ...mating, stay_off: stayOff, own });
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

  /** Where a gene of the child came from, as far as its weight tells. @param {number | string} id */
  #origin = (id) => {
    const { origins, kinds } = this.result;
    if (!origins[id].length) return kinds[id] === "new" ? "new" : "changed";
    return origins[id].length > 1 ? "from both" : `from ${LETTERS[origins[id][0]]}`;
  };

  #ownStory() {
    const notes = Object.keys(this.result.origins).map(this.#origin);
    const counts = ["from A", "from B", "from both", "changed", "new"]
      .filter((note) => notes.includes(note))
      .map((note) => `${notes.filter((one) => one === note).length} ${note}`);
    return html`The child of your crossover has <b>${counted(notes.length, "gene")}</b>${counts.length ? ": " : ""}${counts.join(", ")}.`;
  }

  #story() {
    const { origins, kinds, isOwn } = this.result;
    if (isOwn) return this.#ownStory();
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
    const { graphs, cards, child, childCards, origins, isOwn } = this.result;
    const among = [...graphs, child];
    /** @param {Link} link */
    const origin = ({ id }) => ({ note: this.#origin(id) });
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
      <div class="panel optional two-fields" ?hidden=${isOwn}>${this.controls()}</div>`;
  }
}
