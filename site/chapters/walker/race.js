/** <evo-walker-race>: a run that shows a generation racing, where <evo-run> shows its champion alone. */
import { number, player } from "../../kit/index.js";
import Run from "../../kit/run.js";

export default class extends Run {
  static heading = "Evolve a walk";
  static styles = ["chapters/walker/styles.css"];
  static sources = ["worlds.walker.episode.fitness", "evolution.strategies.genetic.Genetic.ask"];
  /** @type {typeof Run.inputs} */
  static inputs = { ...Run.inputs, world: { value: "walker", choices: { walker: "Walker" } } };

  /** @type {any} None for a past generation, of which only the champion is kept. */
  race;
  /** How far the champion on show goes, on average, in episodes that selection never saw. */
  #distance = 0;

  constructor() {
    super();
    this.addEventListener("run-replay", () => this.attempt(() => this.#fetchRace()));
  }

  async #fetchRace() {
    const { session, shown } = this;
    const race = shown === this.generation ? await session.call("chapters.walker.race") : undefined;
    if (session === this.session && shown === this.shown) this.race = race;
  }

  /** @param {any} champion */
  replayOf(champion) {
    this.#distance = champion.scores.distance;
    return super.replayOf(champion);
  }

  figures() {
    const { shown } = this;
    return {
      Generation: this.generation,
      [shown ? `Champion of gen. ${shown}` : "Champion"]: shown
        ? `${number(this.#distance, 1)} m`
        : number(null),
      "Generations a second": number(this.session.speed || null, 1),
    };
  }

  stage() {
    if (!this.race) return super.stage({ aspect: 1.45 });
    return player("walker", this.race.replay, {
      label: `The walkers of generation ${this.race.generation}, racing`,
      status: { Generation: this.race.generation },
      aspect: 1.45,
      paused: this.flatOut && this.state === "running",
      onEnd: () => this.watch(),
    });
  }
}
