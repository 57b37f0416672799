/** The wild from above, with its counts. A click or the arrow keys pick a creature, or the spot for a meteor. */
import { button, html, legend, nothing, number, player, reducedMotion } from "../../../kit/index.js";
import { playerOf } from "../../../views/player.js";
import { creatureNear, thingAt, WILD_LEGEND } from "../../../views/worlds/ecosystem.js";
import { living } from "./following.js";

const CLOSE_UP_UNITS = 22;
const ZOOM_MS = 600;
/** How long the close-up stays on the spot where its creature died. */
const STEPS_AFTER_DEATH = 20;
const PLANT = 1;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Picture {
  /** Whether the next click drops a meteor. */
  isAiming = false;

  #figure;
  #zoom = { from: 0, to: 0, since: 0 };

  /** @param {import("./figure.js").WildFigure} figure */
  constructor(figure) {
    this.#figure = figure;
  }

  /** The replay and the frame on show. @returns {[any, number]} */
  get shown() {
    const { still, film, frame } = this.#figure.playback;
    return still ? [still, 0] : [film, frame];
  }

  /** Where the followed creature is, or else the middle. */
  get #spot() {
    const [replay, frame] = this.shown;
    const { focus, size } = replay.scene;
    const creature = focus >= 0 && thingAt(replay, frame, focus);
    return creature && creature.energy > 0 ? creature : { x: size / 2, y: size / 2 };
  }

  /** How many units are in view. The painter reads it at each paint, so it changes smoothly. */
  #window = () => {
    const { from, to, since } = this.#zoom;
    const share = Math.min(1, (performance.now() - since) / ZOOM_MS);
    const isCalm = reducedMotion.matches || !this.#figure.isMoving || !from;
    return isCalm ? to : to + (from - to) * (1 - share) ** 3;
  };

  #aimCamera() {
    const [{ scene }, frame] = this.shown;
    const { values, following } = this.#figure;
    const isOver = following.death && scene.first_step + frame > following.death.step + STEPS_AFTER_DEATH;
    const isClose = values.closeUp && scene.focus >= 0 && !isOver && !this.isAiming;
    const to = isClose ? Math.min(CLOSE_UP_UNITS, scene.size) : scene.size;
    if (to !== this.#zoom.to) this.#zoom = { from: this.#window(), to, since: performance.now() };
    Object.defineProperty(scene, "window", { get: this.#window, configurable: true });
    // A player at rest paints only when it gets another replay.
    if (!this.#figure.isMoving) playerOf(this.#figure)?.canvas.paint();
  }

  /** @param {{x: number, y: number}} place */
  #use(place) {
    const figure = this.#figure;
    if (!this.isAiming) return figure.follow(() => creatureNear(...this.shown, place));
    this.isAiming = false;
    const { size } = this.shown[0].scene;
    const within = (/** @type {number} */ value) => Math.round(Math.max(0, Math.min(size, value)));
    return figure.happen("meteor", [within(place.x), within(place.y)]);
  }

  /** The nearest creature that lies that way from the followed one, or -1. @param {[number, number]} direction */
  #neighbour([right, up]) {
    const from = this.#spot;
    const ahead = living(this.#figure.playback)
      .map(({ x, y, column }) => ({
        column,
        along: (x - from.x) * right + (y - from.y) * up,
        distance: Math.hypot(x - from.x, y - from.y),
      }))
      .filter(({ along, distance }) => along > distance / 2);
    return ahead.sort((a, b) => a.distance - b.distance)[0]?.column ?? -1;
  }

  /** It comes before the player's own listener, whose Space would stop only the picture. */
  #keys = {
    capture: true,
    handleEvent: (/** @type {KeyboardEvent} */ event) => {
      const [figure, { key, target, ctrlKey, metaKey, altKey }] = [this.#figure, event];
      if (ctrlKey || metaKey || altKey || (key === " " && target instanceof HTMLButtonElement)) return;
      if (key in DIRECTIONS) figure.follow(() => this.#neighbour(DIRECTIONS[key]));
      else if (key === " ") figure.togglePlaying();
      else if (key === "Escape") this.aim(false);
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };

  /** @param {boolean} isAiming */
  aim(isAiming) {
    this.isAiming = isAiming;
    this.#figure.update();
    queueMicrotask(() => this.focus(isAiming ? ".wild-message button" : undefined));
  }

  /** For when the button that has the focus is about to go. */
  focus(selector = ".wild-stage") {
    /** @type {HTMLElement | null} */ (this.#figure.querySelector(selector))?.focus({ preventScroll: true });
  }

  /** @param {unknown} message Shown over the picture's lower edge. */
  view(message) {
    const figure = this.#figure;
    const [{ playback }, [replay, frame]] = [figure, this.shown];
    this.#aimCamera();
    const picture = player("ecosystem", replay, {
      label: "The world from above",
      bare: true,
      from: frame,
      speed: playback.speed,
      paused: !figure.isMoving,
      onFrame: (reached) => replay === playback.film && figure.reach(reached),
      onTap: (pixel, painter) => this.#use(painter.placeAt(pixel)),
    });
    const isFollowing = replay.scene.focus >= 0 && !figure.following.death;
    const aiming = html`<p>Click or tap where it should fall.</p>
      ${button(isFollowing ? "Drop it on this creature" : "Drop it in the middle", () => this.#use(this.#spot))}`;
    const shown = this.isAiming ? aiming : message;
    return html`<div class="wild-stage" role="group" tabindex="0" ?data-aiming=${this.isAiming} @keydown=${this.#keys}
        aria-label="The world. Arrow keys pick a creature to follow, and Space plays or pauses.">
        ${picture}
        <div class="wild-message" role="status" @click=${() => this.focus()}>${shown ? html`<div class="row">${shown}</div>` : nothing}</div>
      </div>
      <div class="wild-counts"><span>Generation <b>${number(replay.scene.first_step / playback.constants.steps + 1, 0)}</b></span>${this.#counts()}</div>`;
  }

  #counts() {
    const [replay, frame] = this.shown;
    const creatures = living(this.#figure.playback, replay, frame);
    const plants = replay.scene.materials.filter(
      (/** @type {number} */ material, /** @type {number} */ thing) =>
        material === PLANT && thingAt(replay, frame, thing).energy > 0,
    );
    const keys = WILD_LEGEND.slice(0, 4).map(({ label, colour }, place) => ({
      label: `${label}s`,
      colour,
      value: number(
        (place ? creatures.filter(({ role }) => role === label.toLowerCase()) : plants).length,
        0,
      ),
    }));
    return legend(keys);
  }
}
