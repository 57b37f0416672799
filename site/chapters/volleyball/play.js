/** <evo-volleyball-play>: the reader, on the left, plays a shipped champion. Python takes every step. */

import { button, canvas, choice, frameCount, html, legend, player, stats, Widget } from "../../kit/index.js";
import { Pad } from "../../kit/pad.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";
import VolleyballPainter, { SIDE_COLOURS } from "../../views/worlds/volleyball.js";

const CONTROLS = {
  backward: { content: "← Left", keys: ["ArrowLeft", "KeyA"] },
  forward: { content: "Right →", keys: ["ArrowRight", "KeyD"] },
  jump: { content: "↑ Jump", keys: ["ArrowUp", "KeyW"] },
};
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
  /** @type {{game: number, generation: number, verdict: string, replay: any} | undefined} */
  match;
  #pad = new Pad(this, CONTROLS, (event) => {
    // The page must not scroll under a finger.
    if (this.result && !this.#stop && !this.match?.verdict) this.#start(event instanceof KeyboardEvent);
  });
  /** @type {(() => void) | undefined} */
  #stop;
  /** @type {Promise<void> | undefined} */
  #serving;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.key === "Enter" && target.matches("input")) this.#takeKeys();
      if (event.key !== " " || target.matches("button, input, select") || this.state !== "ready") return;
      event.preventDefault();
      if (!event.repeat) this.#toggle();
    });
  }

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
    this.match = { ...opened, generation, verdict: "" };
  }

  #serveOnce() {
    this.#serving ??= this.#serve(this.result.chosen).finally(() => {
      this.#serving = undefined;
    });
    return this.#serving;
  }

  async #play() {
    // Two keys pressed together must not open two matches.
    if (!this.match || this.match.verdict) await this.#serveOnce();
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
      const pressed = this.#pad.take();
      Object.assign(
        match,
        await this.call("chapters.volleyball.matches.advance", { game: match.game, pressed, steps }),
      );
      if (match.verdict) this.pause();
    });
  }

  pause() {
    this.#stop?.();
    this.#stop = undefined;
    this.update();
  }

  /** @param {boolean} showCourt */
  #start(showCourt) {
    this.attempt(() => this.#play());
    if (!showCourt) return;
    this.#takeKeys();
    this.querySelector(".match")?.scrollIntoView({ block: "nearest" });
  }

  #takeKeys() {
    /** @type {HTMLElement | null} */ (this.querySelector(".match"))?.focus({ preventScroll: true });
  }

  #toggle() {
    return this.#stop ? this.pause() : this.#start(true);
  }

  placeholder() {
    const label = "The champion, on the right, plays the keeper";
    return this.recording && player("volleyball", this.recording, { label });
  }

  view() {
    const { match } = this;
    const verb = this.#stop ? "Pause" : !match ? "Play a match" : match.verdict ? "Play again" : "Go on";
    return html`<div class="row">
        ${button(verb, () => this.#toggle(), { icon: this.#stop ? "pause" : "play", primary: true })}
        <span class="row end">
          <span class="muted">Against generation</span>
          ${choice("Opponent's generation", this.result.generations, String(this.result.chosen), (g) => this.set({ generation: Number(g) }))}
        </span>
      </div>
      <div class="stack match" tabindex="0" role="application" aria-label="The court. Arrow keys move and jump.">
        ${match ? this.#court(match) : this.placeholder()}
        <div class="columns">
          <div class="stack">
            ${this.#pad.view("Your buttons")}
            <p class="help">Or use the arrow keys, or A, D and W. Space pauses.</p>
          </div>
          ${this.controls()}
        </div>
      </div>`;
  }

  /** @param {NonNullable<typeof this.match>} match */
  #court({ replay, verdict, generation }) {
    const last = frameCount(replay) - 1;
    const { won, lost, seconds } = replay.scores;
    const left = replay.scene.step_limit * replay.seconds_per_frame - seconds;
    const [x, y] = replay.frames.left.slice(-2);
    const picture = canvas((context, size) => this.painter.draw(context, size, replay, last), {
      label: `You are on the left, ${Math.round(-x)} from the fence, ${y > replay.scene.ground ? "in the air" : "on the ground"}`,
      aspect: this.painter.aspect,
    });
    return html`<div class="court">
      <div class="stage">
        ${picture}${stats({ "Seconds left": Math.round(left) })}
        <strong class="final-score" role="status">${verdict}</strong>
      </div>
      ${legend([
        { label: "You", colour: SIDE_COLOURS.left, value: String(lost) },
        { label: `Generation ${generation}`, colour: SIDE_COLOURS.right, value: String(won) },
      ])}
    </div>`;
  }
}
