/** <evo-volleyball-play>: the reader, on the left, plays a shipped champion. Python takes every step. */

import {
  button,
  canvas,
  choice,
  frameCount,
  holdButton,
  html,
  legend,
  player,
  stats,
  Widget,
} from "../../kit/index.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";
import VolleyballPainter, { SIDE_COLOURS } from "../../views/worlds/volleyball.js";

/** @typedef {"forward" | "backward" | "jump"} Button */

/** @type {Record<string, Button>} By place on the keyboard, so that they suit any layout. */
const KEYS = {
  ArrowLeft: "backward",
  KeyA: "backward",
  ArrowRight: "forward",
  KeyD: "forward",
  ArrowUp: "jump",
  KeyW: "jump",
};
/** @type {[Button, string][]} */
const PADS = [
  ["backward", "← Left"],
  ["forward", "Right →"],
  ["jump", "↑ Jump"],
];
/** After a stall the match goes on from where it was, and does not race to catch up. */
const MOST_STEPS_AT_ONCE = 3;

export default class extends Widget {
  static heading = "Play the champion";
  static styles = ["chapters/volleyball/styles.css"];
  static sources = ["worlds.volleyball.rules"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    generation: { value: 0, min: 0, step: 1 },
    speed: {
      value: 0.7,
      label: "Speed",
      min: 0.2,
      max: 1.5,
      step: 0.05,
      unit: "×",
      help: "At 1 the game takes 30 steps a second.",
    },
  };

  painter = new VolleyballPainter();
  /** @type {any} The champion against the keeper, shown until the reader plays. */
  recording;
  /** @type {Uint8Array | undefined} */
  showcase;
  /** @type {{game: number, generation: number, over: boolean, replay: any} | undefined} */
  match;
  /** @type {Map<string, Button>} What each key or pad holds down. */
  #held = new Map();
  /** @type {Set<Button>} Pressed since the last step, so that a quick tap counts. */
  #tapped = new Set();
  /** @type {(() => void) | undefined} */
  #stop;

  async connectedCallback() {
    super.connectedCallback();
    // Without the recording there is only a progress bar; `setup` reports a failed download.
    this.recording ??= await fetchRecording("volleyball").catch(() => undefined);
    this.update();
  }

  async setup() {
    this.pause();
    this.match = undefined;
    this.showcase = await fetchShowcase("volleyball");
  }

  async compute() {
    const { generation } = this.values;
    const result = await this.call("chapters.volleyball.matches.ancestors", {
      showcase: this.showcase,
      generation,
    });
    if (this.match && this.match.generation !== result.chosen) {
      this.pause();
      await this.#serve(result.chosen);
    }
    return result;
  }

  /** @param {number} generation */
  async #serve(generation) {
    const [{ showcase }, [seed]] = [this, crypto.getRandomValues(new Uint16Array(1))];
    const opened = await this.call("chapters.volleyball.matches.serve", {
      showcase,
      generation,
      seed,
      replacing: this.match?.game,
    });
    this.match = { ...opened, generation, over: false };
  }

  async play() {
    if (!this.match || this.match.over) await this.#serve(this.result.chosen);
    const { match } = this;
    if (!match || this.#stop) return;
    const seconds = () => match.replay.seconds_per_frame / this.values.speed;
    let [last, owed] = [performance.now(), 0];
    this.#stop = this.every(seconds, async () => {
      const now = performance.now();
      owed = Math.min(MOST_STEPS_AT_ONCE, owed + (now - last) / 1000 / seconds());
      last = now;
      const steps = Math.round(owed);
      if (!steps) return;
      owed -= steps;
      const pressed = [...this.#held.values(), ...this.#tapped];
      this.#tapped.clear();
      Object.assign(
        match,
        await this.call("chapters.volleyball.matches.advance", { game: match.game, pressed, steps }),
      );
      if (match.over) this.pause();
    });
    this.update();
    await null;
    /** @type {HTMLElement | null} */ (this.querySelector(".court"))?.focus({ preventScroll: true });
  }

  pause() {
    this.#stop?.();
    this.#stop = undefined;
    this.#held.clear();
    this.update();
  }

  /** @param {string} by @param {Button} name */
  #press(by, name) {
    this.#held.set(by, name);
    this.#tapped.add(name);
    if (!this.#stop && !this.match?.over) this.attempt(() => this.play());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.type === "keyup") return void this.#held.delete(event.code);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === "Space") this.#toggle();
    else if (event.code in KEYS) this.#press(event.code, KEYS[event.code]);
    else return;
    event.preventDefault();
  }

  #toggle() {
    return this.#stop ? this.pause() : this.attempt(() => this.play());
  }

  placeholder() {
    const label = "The champion, on the right, plays the keeper";
    return this.recording && player("volleyball", this.recording, { label });
  }

  view() {
    const { match } = this;
    const verb = this.#stop ? "Pause" : !match ? "Play a match" : match.over ? "Play again" : "Go on";
    return html`<div class="row">
        ${button(verb, () => this.#toggle(), { icon: this.#stop ? "pause" : "play", primary: true })}
        <span class="row end ancestors">
          <span class="muted">Champion of generation</span>
          ${choice("Opponent's generation", this.result.generations, String(this.result.chosen), (g) => this.set({ generation: Number(g) }))}
        </span>
      </div>
      ${match ? this.#court(match) : this.placeholder()}
      <div class="columns">
        <div class="stack">
          <div class="pads">${PADS.map(([name, label]) => this.#pad(name, label))}</div>
          <p class="help">Or use the arrow keys, or A, D and W. Space pauses.</p>
        </div>
        ${this.controls()}
      </div>`;
  }

  /** @param {NonNullable<typeof this.match>} match */
  #court({ replay, over, generation }) {
    const last = frameCount(replay) - 1;
    const { won, lost, seconds } = replay.scores;
    const verdict = won === lost ? "A draw" : won > lost ? "You lost" : "You won";
    const left = replay.scene.step_limit * replay.seconds_per_frame - seconds;
    const picture = canvas((context, size) => this.painter.draw(context, size, replay, last), {
      label: "You, on the left, against the champion",
      aspect: this.painter.aspect,
    });
    return html`<div class="stack">
      <div class="stage court" tabindex="0" role="application" aria-label="The court. Arrow keys move and jump."
        data-steps=${replay.frames.steps[last]} @keydown=${this.#onKey.bind(this)} @keyup=${this.#onKey.bind(this)}
        @blur=${() => this.#held.clear()}>
        ${picture}${stats({ "Seconds left": Math.round(left) })}
        <strong class="final-score" role="status">${over ? `${verdict}, ${lost} to ${won}` : ""}</strong>
      </div>
      ${legend([
        { label: "You", colour: SIDE_COLOURS.left, value: String(lost) },
        { label: `Generation ${generation}`, colour: SIDE_COLOURS.right, value: String(won) },
      ])}
    </div>`;
  }

  /** @param {Button} name @param {string} label */
  #pad(name, label) {
    /** @param {boolean} held @param {Event} event */
    const hold = (held, event) => {
      if (!held) return this.#held.delete(name);
      event.preventDefault(); // The court keeps the focus, and with it the keys.
      this.#press(name, name);
    };
    return holdButton(label, hold, { tabStop: false });
  }
}
