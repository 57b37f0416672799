/** <evo-creatures-fitness>: a replay with its fitness worked out term by term, under weights that can be edited. */
import { render } from "lit-html";
import { html, lineChart, number, player } from "../../kit/index.js";
import { playerOf } from "../../views/player.js";
import { Champion, TERMS } from "./parts/base.js";

const POINTS = { unit: "points", min: 0, max: 200, step: 1 };

export default class extends Champion {
  static heading = "Fitness, term by term";
  static sources = ["worlds.pellets.fitness.terms", "browser.chapters.creatures.champions.weigh"];
  /** @type {typeof Champion.inputs} */
  static inputs = {
    ...Champion.inputs,
    pellet: { value: 100, label: "A pellet", ...POINTS, help: "For each one eaten." },
    progress: { value: 80, label: "Progress", ...POINTS, help: "For closing the whole gap to the next." },
    retreat: { value: 20, label: "Retreat", ...POINTS, help: "The most lost for backing away." },
  };

  #frame = 0;
  /** The sum changes on every frame, so it renders apart from the rest. */
  #sum = Object.assign(document.createElement("dl"), { className: "sum" });

  async compute() {
    const { pellet, progress, retreat } = this.values;
    const { replay } = await this.watch();
    const { terms, least_meal } = await this.ask("weigh", { pellet, progress, retreat });
    if (replay !== this.result?.replay) this.#frame = 0;
    // The picture's own fitness is by the world's weights, and would contradict the sum.
    delete replay.frames.fitness;
    return { replay, terms, meal: least_meal };
  }

  /** @param {number} frame */
  #showFrame(frame) {
    this.#frame = frame;
    const { terms } = this.result;
    const most = Math.max(1, ...terms.fitness, ...terms.pellets);
    const rows = Object.entries(TERMS).map(([name, { label, colour }]) => {
      const points = terms[name][frame];
      return html`<div data-term=${name} style="--key: var(--${colour}); --share: ${Math.min(1, Math.abs(points) / most)}">
        <dt>${label}</dt><dd><i></i>${number(points, 1)}</dd>
      </div>`;
    });
    render(rows, this.#sum);
  }

  view() {
    const { replay, terms, meal } = this.result;
    this.#showFrame(this.#frame);
    const chart = lineChart({
      label: "Fitness and its terms over the episode",
      x: Array.from(terms.fitness, (_, frame) => frame * replay.seconds_per_frame),
      xLabel: "Seconds",
      height: 190,
      legend: false,
      series: Object.entries(TERMS).map(([name, look]) => ({
        ...look,
        values: terms[name],
        width: name === "fitness" ? 2.5 : 1.25,
      })),
      onPick: (seconds) => playerOf(this)?.seek(seconds / replay.seconds_per_frame),
    });
    const verdict =
      meal === null
        ? "It eats nothing in this episode."
        : meal < 0
          ? `Eating costs it up to ${number(-meal, 0)} points: evolution would teach it not to.`
          : `Eating never lowers its fitness: each meal adds at least ${number(meal, 0)} points.`;
    return html`${this.picker()}
      <div class="split">
        <div class="stack">
          ${player("pellets", replay, { label: "A champion's episode", aspect: 1.75, onFrame: (frame) => this.#showFrame(frame) })}
          <p class="verdict" role="status" ?data-bad=${meal !== null && meal < 0}>${verdict}</p>
        </div>
        <div class="stack">${this.#sum}${chart}</div>
      </div>
      <div class="fields panel">${this.controls()}${this.form("world.travel_cap", "world.effort_weight")}</div>`;
  }
}
