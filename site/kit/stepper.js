/** The base of a figure that takes a small population of any world through its generations, a phase at a time. */
import { repeat } from "lit-html/directives/repeat.js";
import { runPython } from "../runtime/python.js";
import { taskQueue } from "../runtime/queue.js";
import { FigureRun, figureEngine } from "./figure-run.js";
import {
  button,
  canvas,
  html,
  loadPainter,
  nothing,
  number,
  player,
  reducedMotion,
  stats,
  thumbnail,
  Widget,
} from "./index.js";
import { nextPhase, PHASES, phaseList, takePhase } from "./phases.js";

const AUTOPLAY_SECONDS = 1.1;

export class Stepper extends Widget {
  static styles = ["kit/styles/stepper.css"];

  run = new FigureRun(this, () => {});
  /** How far into an episode a scored individual is pictured, from 0 to 1. */
  picturedAt = 0;
  /** @type {import("./phases.js").Taken & {pictures: any[], parents: number[]}} `parents` are the last generation's ids, by rank. */
  shown = /** @type {any} */ (undefined);
  /** @type {{id: number, replay: any} | undefined} */
  watched;

  /** @type {(() => void) | undefined} */
  #stopPlaying;
  /** Clicks take their turns, however fast they come. */
  #inTurn = taskQueue();

  /** @returns {import("./figure-run.js").Recipe & {from?: number}} `from` is the generation to begin with. */
  recipe() {
    throw new Error("A Stepper needs a recipe.");
  }

  connect() {
    return runPython();
  }

  compute() {
    return this.#inTurn(async () => {
      const recipe = this.recipe();
      await this.run.open(recipe);
      const before = (recipe.from ?? 1) - 1;
      if (this.run.session.info.generation < before) await this.run.runTo(before);
      await this.take(this.run.session.info.generation > before ? "Sort" : "Breed");
    });
  }

  next() {
    return this.#inTurn(() => this.take(nextPhase(this.run.session.info, this.shown)));
  }

  /** @param {import("./phases.js").Phase} phase */
  async take(phase) {
    const { session } = this.run;
    const taken = await takePhase(session, phase);
    const [isBred, ids] = [phase === "Breed", taken.members.map(({ id }) => id)];
    const parents = isBred && taken.at ? (await session.population()).members.map(({ id }) => id) : [];
    const painter = await loadPainter(session.info.world);
    const stills = await session.stills(taken.generation, ids, isBred ? 0 : this.picturedAt);
    if (phase !== "Select") await this.#watch(taken, ids[0]);
    this.#slideCards();
    this.shown = { ...taken, parents, pictures: stills.map((still) => thumbnail(painter, still)) };
  }

  /** One that is scored is shown in an episode that scored it. @param {import("./phases.js").Taken} taken @param {number} id */
  async #watch({ phase, generation }, id) {
    const { session } = this.run;
    const untried = async () => (await figureEngine()).race([await session.specimen(generation, id)]);
    const replay =
      phase === "Breed" ? (await untried()).replays[0] : (await session.replay(generation, id)).replay;
    this.watched = { id, replay };
  }

  /** After the next render, each card slides from where it is now. */
  #slideCards() {
    if (reducedMotion.matches) return;
    const cards = /** @type {HTMLElement[]} */ ([...this.querySelectorAll(".population > *")]);
    for (const card of cards) {
      const { offsetLeft, offsetTop } = card;
      const from = () => `${offsetLeft - card.offsetLeft}px ${offsetTop - card.offsetTop}px`;
      requestAnimationFrame(() =>
        card.animate({ translate: [from(), "0 0"] }, { duration: 700, easing: "ease-in-out" }),
      );
    }
  }

  #togglePlaying() {
    this.#stopPlaying?.();
    this.#stopPlaying = this.#stopPlaying ? undefined : this.every(AUTOPLAY_SECONDS, () => this.next());
    this.update();
  }

  /** @param {any} member @param {number} place */
  #card({ id, parents, age, scores, faded }, place) {
    const { shown } = this;
    /** @param {number} one */
    const rank = (one) => `#${shown.parents.indexOf(one) + 1}`;
    const born = parents.length > 1 ? parents.map(rank).join(" × ") : `from ${rank(parents[0])}`;
    const text = scores
      ? this.score(scores.fitness)
      : age
        ? `${rank(id)} kept`
        : parents.length
          ? born
          : "random";
    const watch = () => this.#inTurn(async () => shown === this.shown && this.#watch(shown, id));
    return html`<button ?data-faded=${faded} ?data-child=${!scores && !age} aria-pressed=${this.watched?.id === id}
      aria-label="Watch number ${place + 1}: ${scores ? "fitness " : ""}${text}${faded ? ", ends here" : ""}" @click=${() => this.attempt(watch)}>
      ${["Sort", "Select"].includes(shown.phase) ? html`<small>#${place + 1}</small>` : nothing}
      ${canvas(shown.pictures[place], { label: "Its picture", aspect: 1.2 })}<span>${text}</span>
    </button>`;
  }

  /** @param {number} fitness */
  score(fitness) {
    return number(fitness, 0);
  }

  /** @returns {unknown} */
  picture() {
    return player(this.recipe().world, this.watched?.replay, {
      label: "The one that is picked",
      bare: true,
      aspect: 1.4,
    });
  }

  view() {
    const { phase, generation, members, at } = this.shown;
    const record = phase === "Breed" ? undefined : this.run.session.history.at(-1);
    const figures = {
      Generation: generation,
      Best: this.score(record?.best),
      Mean: this.score(record?.mean),
    };
    const playing = Boolean(this.#stopPlaying);
    const cards = repeat(
      members,
      ({ id }) => id,
      (member, place) => this.#card(member, place),
    );
    return html`<div class="row phase-buttons">
        ${button(nextPhase({ generation: at }, this.shown), () => this.attempt(() => this.next()), { primary: true, icon: "step" })}
        ${button("Keep going", () => this.#togglePlaying(), { icon: playing ? "pause" : "play", pressed: playing })}
        <span class="end">${phaseList(phase)}</span>
      </div>
      <div class="split">
        <div class="stack">
          <p class="phase-note" role="status">${at ? PHASES[phase] : "The first generation is random. Pick any to watch it."}</p>
          <div class="population" data-picture data-size=${members.length}>${cards}</div>
        </div>
        <div class="stack">${stats(figures)}${this.picture()}</div>
      </div>
      <div class="fields panel">${this.controls()}<div class="row">${this.run.labButton()}</div></div>`;
  }
}
