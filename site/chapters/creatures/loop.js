/** <evo-creatures-loop>: a small population, taken through the loop one phase at a time. */
import { repeat } from "lit-html/directives/repeat.js";
import { button, html, nothing, number, player, stats } from "../../kit/index.js";
import { Figure, portrait, SEED, titled } from "./parts/base.js";

const POPULATION = 24;
const PHASES = ["Simulate", "Sort", "Cull", "Breed"];
/** How many of the phases have been done in this generation. */
const [BORN, SCORED, SORTED, CULLED] = [0, 1, 2, 3];
const AUTOPLAY_SECONDS = 1.1;

export default class extends Figure {
  static heading = "The loop";
  static sources = ["evolution.strategies.genetic.Genetic", "evolution.breeder.Breeder.child"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    survivors: {
      value: 6,
      label: "Survivors",
      min: 1,
      max: POPULATION - 1,
      step: 1,
      help: "A change starts again.",
    },
    seed: { ...SEED, max: undefined, label: "Seed", help: "Decides the first generation." },
  };

  generation = 1;
  phase = BORN;
  /** @type {number | undefined} */
  #run;
  /** @type {any} The generation on show, from `generations.turn`. */
  #turn;
  /** @type {number[]} The ids of the last generation's survivors, the fittest first. */
  #parents = [];
  /** @type {{id: number, replay: any} | undefined} */
  #watched;
  /** @type {(() => void) | undefined} */
  #stopPlaying;
  /** @type {Promise<unknown>} Clicks take their turns, however fast they come. */
  #queue = Promise.resolve();

  async setup() {
    this.#run = undefined;
    this.#stopPlaying = undefined;
  }

  /** @param {() => unknown} task */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  compute() {
    return this.#inTurn(async () => {
      const { seed, survivors } = this.values;
      const settings = {
        population: POPULATION,
        "selection.survival": survivors / POPULATION,
        "selection.elites": survivors,
      };
      const { run } = await this.call("engine.runs.start", {
        world: "pellets",
        seed,
        settings,
        replacing: this.#run,
      });
      this.#run = run;
      await this.#breed(1, []);
    });
  }

  /** @param {number} generation @param {number[]} parents */
  async #breed(generation, parents) {
    const turn = await this.call("chapters.creatures.generations.turn", { run: this.#run });
    await this.#watch(turn.cards[0].id);
    [this.#turn, this.#parents, this.generation, this.phase] = [turn, parents, generation, BORN];
  }

  /** @param {number} id */
  async #watch(id) {
    this.#watched = {
      id,
      replay: await this.call("chapters.creatures.generations.life", { run: this.#run, id }),
    };
  }

  next() {
    return this.#inTurn(async () => {
      const { cards, order, survivors } = this.#turn;
      if (this.phase === CULLED)
        return this.#breed(
          this.generation + 1,
          survivors.map((/** @type {number} */ place) => cards[place].id),
        );
      if (this.phase === SCORED) await this.#watch(cards[order[0]].id);
      this.phase += 1;
    });
  }

  #togglePlaying() {
    this.#stopPlaying?.();
    this.#stopPlaying = this.#stopPlaying ? undefined : this.every(AUTOPLAY_SECONDS, () => this.next());
    this.update();
  }

  /** @param {any} card @param {number} place */
  #card({ id, parents, fitness, still }, place) {
    const { order, survivors } = this.#turn;
    const slot = this.phase >= SORTED ? order.indexOf(place) : place;
    const culled = this.phase === CULLED && !survivors.includes(place);
    /** @param {number} survivor */
    const rank = (survivor) => `#${this.#parents.indexOf(survivor) + 1}`;
    const kept = this.#parents.includes(id);
    const born = parents.length > 1 ? parents.map(rank).join(" × ") : `from ${rank(parents[0])}`;
    const origin = kept ? `${rank(id)} kept` : parents.length ? born : "random";
    const text = this.phase === BORN ? origin : number(fitness, 0);
    return html`<button class="creature" style="--slot: ${slot}" data-slot=${slot} ?data-culled=${culled}
      ?data-child=${this.phase === BORN && !kept} aria-pressed=${this.#watched?.id === id}
      aria-label="Watch creature ${slot + 1}: ${this.phase === BORN ? origin : `fitness ${text}`}${culled ? ", culled" : ""}"
      @click=${() => this.attempt(() => this.#inTurn(() => this.#turn.cards[place].id === id && this.#watch(id)))}>
      ${this.phase >= SORTED ? html`<small>#${slot + 1}</small>` : nothing}${portrait(still, "Its body", 1.2)}<span>${text}</span>
    </button>`;
  }

  view() {
    const { cards, survivors } = this.#turn;
    const kept = survivors.length;
    const stories = [
      this.generation === 1
        ? `${POPULATION} random bodies with random brains.`
        : `The ${kept} survivors go on unchanged, and ${POPULATION - kept} children of theirs fill the gaps.`,
      "Each has played the same episodes. Its number is its mean fitness.",
      "The fittest come first.",
      `Only the first ${kept} will have children.`,
    ];
    /** @type {number[]} */
    const scores = cards.map((/** @type {any} */ { fitness }) => fitness);
    const known = this.phase >= SCORED;
    const figures = {
      Generation: this.generation,
      Best: number(known ? Math.max(...scores) : null, 0),
      Mean: number(known ? scores.reduce((sum, score) => sum + score) / POPULATION : null, 0),
    };
    const playing = Boolean(this.#stopPlaying);
    return html`<div class="row">
        ${button(PHASES[this.phase], () => this.attempt(() => this.next()), { primary: true, icon: "step" })}
        ${button("Keep going", () => this.#togglePlaying(), { icon: playing ? "pause" : "play", pressed: playing })}
        <ol class="phases end" aria-label="Phases">
          ${PHASES.map((name, i) => html`<li aria-current=${i === this.phase ? "step" : nothing}>${name}</li>`)}
        </ol>
      </div>
      <div class="split">
        <div class="stack">
          <p role="status">${stories[this.phase]}</p>
          <div class="population">
            ${repeat(
              cards,
              ({ id }) => id,
              (card, place) => this.#card(card, place),
            )}
          </div>
        </div>
        <div class="stack">
          ${stats(figures)}
          ${titled("Pick any creature to watch it", player("pellets", this.#watched?.replay, { label: "The chosen creature", bare: true, aspect: 1.4 }))}
          ${this.controls()}
        </div>
      </div>`;
  }
}
