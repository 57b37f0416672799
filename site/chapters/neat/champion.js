/** An evolved snake and its brain. A recording plays at once; Python then gives new games, and its ancestors. */

import { choice, frameCount, html, number } from "../../kit/index.js";
import { progressBar } from "../../kit/progress.js";
import { widgetPython } from "../../runtime/python.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";
import { playerOf } from "../../views/player.js";
import { Figure, gameAndBrain, SEED } from "./parts/base.js";

export default class extends Figure {
  static heading = "A snake that evolved";
  static sources = ["worlds.snake.games.record", "brains.network.fire", "worlds.snake.rules.steer"];
  /** A generation of 0 is the last, and a seed of 0 its recorded game. */
  static inputs = { generation: { value: 0, min: 0, step: 1 }, seed: { ...SEED, value: 0 } };

  /** @type {any} */
  #recording;
  /** @type {Uint8Array | undefined} */
  #showcase;
  /** @type {import("../../runtime/python.js").Python | undefined} */
  #loading;

  connect() {
    return undefined;
  }

  async setup() {
    this.#recording = await fetchRecording("snake");
    this.#loading = widgetPython();
    for (const event of ["progress", "stopped"]) this.#loading.addEventListener(event, () => this.update());
  }

  async compute() {
    const last = Math.max(...Object.keys(this.#recording.showcase.scores).map(Number));
    const { seed } = this.values;
    const generation = this.values.generation || last;
    if (generation === last && !seed) {
      // The first sight of the page should be a long snake, so that game is joined part of the way in.
      if (!this.result) requestAnimationFrame(() => playerOf(this)?.seek(frameCount(this.#recording) / 3));
      return { generation, replay: this.#recording };
    }
    this.#showcase ??= await fetchShowcase("snake");
    return {
      generation,
      replay: await this.call("chapters.neat.snake.champion", { showcase: this.#showcase, generation, seed }),
    };
  }

  view() {
    const { generation, replay } = this.result;
    const { scores, episodes } = this.#recording.showcase;
    const python = this.#loading;
    const tools = html`<div class="row">
      <span class="muted">Generation</span>
      ${choice("Generation", Object.keys(scores), String(generation), (key) => this.set({ generation: Number(key) }))}
      ${this.dice("New game")}
      <span class="end muted">Its mean length in ${number(episodes)} new games:
        <b class="key" style="--key: var(--unseen)">${number(scores[generation].length, 1)}</b></span>
    </div>`;
    return html`${gameAndBrain(this, replay, `the champion of generation ${generation}`)}
      ${python?.progress.stage === "ready" || python?.failure ? tools : progressBar(python)}`;
  }
}
