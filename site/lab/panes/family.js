/** The family pane: the inspected individual's parents, children and ancestors, and its brain then and now. */
import { guard } from "lit-html/directives/guard.js";
import {
  button,
  canvas,
  counted,
  highestFirst,
  html,
  lineChart,
  loadPainter,
  nothing,
  number,
  speciesColour,
  thumbnail,
} from "../../kit/index.js";
import { graphOf, network } from "../../views/network.js";
import { empty, subheading } from "../parts/controls.js";
import { tooLargeToDraw } from "../parts/genes.js";
import { pedigree } from "../parts/pedigree.js";
import { nameOf, score } from "../parts/words.js";
import { Query } from "../query.js";

/** @typedef {import("../parts/pedigree.js").Relative} Relative */

const FIRST_ANCESTORS = 150;
const MOST_ANCESTORS = 4800;
const CHILDREN_SHOWN = 11;

export class Family {
  ancestorsShown = FIRST_ANCESTORS;
  allChildren = false;
  /** How far along the line from the founder the earlier brain lies, from 0 to 1. */
  along = 0;
  #lab;
  #tree;
  #then;
  #now;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#tree = new Query(lab.update);
    this.#then = new Query(lab.update);
    this.#now = new Query(lab.update);
  }

  view() {
    const lab = this.#lab;
    const { focus, session, info } = lab;
    const subject = focus.askSubject();
    // The tree is stored, so it can be walked without waiting for each generation to be recomputed.
    const id = focus.picked ? focus.picked.id : subject?.generation && subject.detail.id;
    if (!id) return empty("Pick one of the run's individuals to see its family.");
    const tree = this.#tree.ask([id, this.ancestorsShown, lab.running || info.generation], async () => {
      const [relatives, ancestors, line] = await Promise.all([
        session.relatives(id),
        session.ancestors(id, this.ancestorsShown),
        session.line(id),
      ]);
      return { ...relatives, ancestors, line };
    });
    if (!tree) return this.#tree.status();
    const kept = tree.line.filter((/** @type {Relative} */ one) => !one.fleeting);
    return html`${this.#household(tree)} ${this.#ancestors(tree.ancestors)} ${this.#line(tree.line)}
      ${this.#thenAndNow(kept, subject?.detail.id === id ? subject : undefined)}`;
  }

  /** @param {Relative} relative */
  #visit = ({ born, id, fleeting }) =>
    fleeting
      ? this.#lab.say(`${nameOf(id)} was born and died within generation ${born}, so its genes are not kept.`)
      : this.#lab.focus.pick({ generation: born, id });

  /** @param {{self: Relative, parents: Relative[], children: Relative[], life: number[]}} tree */
  #household({ self, parents, children, life }) {
    const lab = this.#lab;
    /** @param {Relative} one @param {string} role */
    const card = (one, role) =>
      html`<button class="lab-tile" style="--key: var(--${speciesColour(one.species)})" @click=${() => this.#visit(one)}>
        <small>${role}</small><b>${nameOf(one.id)}</b><small>fitness ${score(one.fitness)}</small>
      </button>`;
    const roles = parents.length > 1 ? ["Fitter parent", "Other parent"] : ["Only parent"];
    const fittest = children
      .toSorted((a, b) => highestFirst(a.fitness, b.fitness))
      .slice(0, this.allChildren ? undefined : CHILDREN_SHOWN);
    const more = button(`All ${children.length}`, () => lab.set(this, { allChildren: true }));
    return html`${subheading(`The family of ${nameOf(self.id)}`)}
      <p class="help">Born in generation ${number(self.born, 0)}, it has played in ${counted(life.length, "generation")}
        and had ${counted(children.length, "child", "children")}.${parents.length ? "" : " It has no parents in this run."}</p>
      <div class="lab-tiles">
        ${parents.map((one, place) => card(one, roles[place]))}
      </div>
      <div class="lab-tiles lab-children">${fittest.map((one) => card(one, "Child"))}${fittest.length < children.length ? more : nothing}</div>`;
  }

  /** @param {Relative[]} ancestors */
  #ancestors(ancestors) {
    if (ancestors.length < 2) return nothing;
    const ids = new Set(ancestors.map(({ id }) => id));
    const isWhole = ancestors.every(({ parents }) => parents.every((parent) => ids.has(parent)));
    const older = () => this.#lab.set(this, { ancestorsShown: 2 * this.ancestorsShown });
    const canGrow = !isWhole && this.ancestorsShown < MOST_ANCESTORS;
    return html`${subheading(counted(ancestors.length - 1, isWhole ? "ancestor" : "latest ancestor"), canGrow ? button("Show older", older) : nothing)}
      ${guard([ancestors], () => pedigree(ancestors, this.#visit, this.#lab.info.speciesNames))}
      <p class="help">A solid line leads to a fitter parent, a dashed one to the other. Larger is fitter, and colour is species. Click one to go on from there.</p>`;
  }

  /** @param {Relative[]} line */
  #line(line) {
    if (line.length < 2) return nothing;
    const chart = () =>
      lineChart({
        label: "Fitness along the line of fitter parents",
        xLabel: "Generation of birth",
        height: 150,
        x: line.map(({ born }) => born).reverse(),
        series: [
          { label: "Fitness at birth", colour: "mean", values: line.map(({ fitness }) => fitness).reverse() },
        ],
        onPick: (born) => this.#visit(line.find((one) => one.born === born) ?? line[0]),
      });
    return html`${subheading("Fitness along its line, from the founder")}${guard([line], chart)}`;
  }

  /** @param {Relative[]} line @param {import("../focus.js").Subject} [subject] */
  #thenAndNow(line, subject) {
    const lab = this.#lab;
    const { session, focus } = lab;
    if (line.length < 2 || session.lacksCode) return nothing;
    if (!subject) return focus.subject.status();
    const steps = line.length - 2;
    const place = Math.round(this.along * steps);
    const { born, id } = line[line.length - 1 - place];
    const now = this.#now.ask([subject.detail.id], async () =>
      this.#portrait(await subject.specimen, subject.detail),
    );
    const then = this.#then.ask([id], async (seeking) => {
      await session.population(born, seeking);
      return this.#portrait(await session.specimen(born, id), { born, id });
    });
    /** @param {{target: HTMLInputElement}} event */
    const slide = ({ target }) => lab.set(this, { along: target.valueAsNumber / steps });
    const pair = then && now ? [then, now] : [];
    const among = pair.length && !then.graph.fleeting ? pair.map(({ graph }) => graph) : undefined;
    /** @param {any} one */
    const side = ({ title, graph, picture, tooLarge }) => html`<div class="stack">
      <h3>${title}</h3>
      ${picture ? canvas(picture, { label: `The body of ${title}`, height: 120 }) : nothing}
      ${tooLarge ?? network(graph, { label: `The brain of ${title}`, height: 260, among })}
    </div>`;
    return html`${subheading("Then and now")}
      <input type="range" aria-label="Which ancestor, from the founder on" aria-valuetext=${nameOf(id)} max=${steps}
        ?hidden=${!steps} .value=${String(place)} style="--filled: ${100 * this.along}%" @change=${slide}>
      ${this.#then.status()}${this.#now.status()}
      <div class="columns">${guard(pair, () => pair.map(side))}</div>`;
  }

  /** @param {Uint8Array} specimen @param {{born: number, id: number}} who */
  async #portrait(specimen, { born, id }) {
    const lab = this.#lab;
    const { network: flat, ports } = await lab.engine.describe(specimen);
    const graph = (await lab.call("lab.specimens.graph", { specimen })) ?? graphOf(flat, ports);
    const replay = lab.world.bodies && (await lab.engine.race([specimen])).replays[0];
    const picture = replay && thumbnail(await loadPainter(replay.world), replay);
    return {
      title: `${nameOf(id)}, born in generation ${number(born, 0)}`,
      graph,
      picture,
      tooLarge: tooLargeToDraw(flat),
    };
  }
}
