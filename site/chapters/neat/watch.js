/** The hand design plays one game, with its brain on show. */
import { html } from "../../kit/index.js";
import { Figure, gameAndBrain, SEED, SIDE } from "./parts/base.js";

export default class extends Figure {
  static heading = "The hand design plays";
  static sources = ["worlds.snake.games.record", "worlds.snake.rules.steer"];
  static inputs = { side: SIDE, seed: SEED };

  compute() {
    return this.call("chapters.neat.snake.watch", this.values);
  }

  view() {
    return html`<div class="row tools">${this.dice("New game", { primary: true })}${this.controls()}</div>
      ${gameAndBrain(this, this.result, "the hand design", 1.15)}`;
  }
}
