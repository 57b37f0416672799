/** <evo-ecosystem-wild>: the shipped world, with its hunters and grazers, living on. */
import { frameCount, html, legend, nothing, player, reducedMotion } from "../../kit/index.js";
import { fetchData, fetchRecording } from "../../runtime/showcase.js";
import { firing, NETWORK_LEGEND } from "../../views/network.js";
import { playerOf } from "../../views/player.js";
import { WildFigure } from "./parts/figure.js";
import { living } from "./parts/following.js";

export default class extends WildFigure {
  static heading = "The wild, live";

  /** @type {any} The first seconds of the world's next generation. It plays while Python loads. */
  #recording;

  connect() {
    this.attempt(() => this.#fetchRecording());
    return super.connect();
  }

  async #fetchRecording() {
    this.#recording ??= await fetchRecording("wild");
  }

  /** @param {import("../../runtime/engine/engine.js").Engine} engine */
  async create(engine) {
    return engine.import(new File([await (await fetchData("wild.evo")).blob()], "wild.evo"));
  }

  async onOpen() {
    const { playback } = this;
    await this.#fetchRecording();
    this.firstGeneration = this.#recording.scene.first_step / playback.constants.steps;
    const lasting = living(playback, playback.film, frameCount(playback.film) - 1).map(
      ({ column }) => column,
    );
    const hunter = living(playback).find(({ role, column }) => role === "hunter" && lasting.includes(column));
    await this.following.pick(hunter?.column ?? -1);
    const shown = playerOf(this);
    if (shown?.replay === this.#recording && playback.generation === this.firstGeneration + 1)
      playback.reach(Math.floor(shown?.frame ?? 0));
    this.isPlaying = !reducedMotion.matches && this.values.speed !== "max";
  }

  placeholder() {
    if (!this.#recording) return nothing;
    const recording = player("ecosystem", this.#recording, { label: "A recording of the world", bare: true });
    return html`<div class="wild wild-recording"><div class="wild-world">${recording}</div></div>`;
  }

  sections() {
    return { Creature: this.creature(), Brain: this.#brain(), Counts: this.counts(150) };
  }

  #brain() {
    const { film, frame, isFlatOut } = this.playback;
    const isSeen = film.frames.neurons && !isFlatOut && !this.following.death;
    const absent = html`<p class="wild-empty muted">Follow a living creature to watch it think.</p>`;
    return html`<strong class="wide-only">Its brain</strong>
      <div class="wild-brain">${isSeen ? firing(film, frame, { label: "Its brain", height: 150 }) : absent}</div>
      ${legend(NETWORK_LEGEND)}`;
  }
}
