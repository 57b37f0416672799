/** <evo-creatures-chase>: a champion that moves from its recording at once, and goes live when Python is ready. */

import {
  button,
  html,
  icon,
  loadPainter,
  nothing,
  number,
  player,
  reducedMotion,
  Widget,
} from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { bootAfter, runPython } from "../../runtime/python.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";

/** @typedef {import("../../views/player.js").Player} Player */

const FIRST_FRAMES_MS = 200;
/** The frames that stay behind the present for the trail, and the fewest that may lie ahead of it. */
const [PAST_FRAMES, SPARE_FRAMES] = [260, 120];
/** Where each button drops a pellet: units to the right of the creature, and toward the camera. */
const DROPS = { Left: [-6, 0], Far: [0, -6], Near: [0, 6], Right: [6, 0] };

/**
 * Part of an array of frames, followed by another.
 * @param {Float32Array} old @param {number} from @param {number} to @param {Float32Array & {shape: number[]}} recording
 */
function spliced(old, from, to, recording) {
  const width = recording.length / recording.shape[0];
  const kept = old.subarray(from * width, to * width);
  const joined = new Float32Array(kept.length + recording.length);
  joined.set(kept);
  joined.set(recording, kept.length);
  return Object.assign(joined, { shape: [joined.length / width, ...recording.shape.slice(1)] });
}

export default class extends Widget {
  static heading = "An evolved creature";
  static styles = ["chapters/creatures/styles.css"];
  static sources = ["browser.chapters.creatures.chase.go_on", "worlds.pellets.episode.advance"];

  /** @type {any} The recording. Once live, its `frames` are replaced piece by piece. */
  replay;
  /** @type {number | undefined} */
  #handle;
  /** The frame of `replay` at which Python's last piece starts. */
  #pieceStart = 0;
  /** @type {number[] | undefined} The (x, z) of a pellet that Python has not yet been told of. */
  #drop;
  /** @type {Promise<any> | undefined} */
  #recording;
  /** Where the last pellet that the reader dropped came to lie, in words. */
  #landed = "";

  get #player() {
    return /** @type {Player} */ (this.querySelector("ui-player"));
  }

  /** Where the creature stands, and the (x, z) of a step to the right in the picture and of one toward the camera. */
  get #bearings() {
    const { camera, spot = [0, 0, 0] } = /** @type {any} */ (this.#player.painter ?? {});
    const [sin, cos] = [Math.sin(camera?.yaw ?? 0), Math.cos(camera?.yaw ?? 0)];
    return { spot, toRight: [cos, -sin], toNear: [sin, cos] };
  }

  /** The page's other Python would be one more to boot, and a piece takes a millisecond. */
  connect() {
    this.#recording = this.#showRecording();
    // If the recording fails, `setup` reports it.
    const drawn = Promise.all([this.#recording, loadPainter("pellets")]);
    bootAfter(drawn.then(() => new Promise((wake) => setTimeout(wake, FIRST_FRAMES_MS))));
    return runPython();
  }

  async #showRecording() {
    const recording = await fetchRecording("pellets");
    const { positions, targets, pellet, pellets } = recording.frames;
    this.replay = { ...recording, frames: { positions, targets, pellet, pellets } };
    this.update();
  }

  async setup() {
    const [showcase] = await Promise.all([fetchShowcase("pellets"), this.#recording]);
    const episode = this.replay.showcase.episode ?? 0;
    this.#handle = await this.call("chapters.creatures.chase.start", { choice: { showcase }, episode });
    this.#pieceStart = 0;
    await this.#nextPiece();
  }

  #nextPiece = latest(async () => {
    const stage = this.#player;
    const [now, drop] = [Math.max(this.#pieceStart, Math.floor(stage.frame)), this.#drop];
    this.#drop = undefined;
    const { spot, toRight, toNear } = this.#bearings;
    const frames = now - this.#pieceStart;
    const recording = await this.call("chapters.creatures.chase.go_on", {
      handle: this.#handle,
      frames,
      drop,
    });
    if (drop) {
      const away = [recording.pellet[0] - spot[0], recording.pellet[2] - spot[2]];
      const [right, near] = [toRight, toNear].map(([x, z]) => x * away[0] + z * away[1]);
      const side =
        Math.abs(right) > Math.abs(near)
          ? right > 0
            ? "right"
            : "left"
          : near > 0
            ? "near side"
            : "far side";
      this.#landed = `Dropped ${number(Math.hypot(right, near), 0)} units away, on the ${side}`;
    }
    const from = Math.max(0, now - PAST_FRAMES);
    const old = this.replay.frames;
    this.replay.frames = Object.fromEntries(
      Object.keys(old).map((name) => [name, spliced(old[name], from, now, recording[name])]),
    );
    this.#pieceStart = now - from;
    stage.frame = Math.max(this.#pieceStart, stage.frame - from);
    stage.seek(stage.frame);
  });

  /** Put the pellet at a point of the ground; before Python is ready, as soon as it is. @param {number[]} point */
  drop([x, , z]) {
    this.#drop = [x, z];
    this.#player.play(true);
    this.update();
    if (this.state === "ready") return this.attempt(this.#nextPiece);
  }

  /** @param {number[]} offset */
  #dropBeside([right, near]) {
    const { spot, toRight, toNear } = this.#bearings;
    const [x, z] = toRight.map((along, axis) => right * along + near * toNear[axis]);
    return this.drop([spot[0] + x, 0, spot[2] + z]);
  }

  #refilling = false;

  /** @param {number} frame */
  async #keepAhead(frame) {
    const wanted = this.#drop || this.#player.lastFrame - frame < SPARE_FRAMES;
    if (this.state !== "ready" || this.#refilling || !wanted) return;
    this.#refilling = true;
    await this.attempt(this.#nextPiece);
    this.#refilling = false;
  }

  /** The same template as the view, so that the picture plays on through the change. */
  placeholder() {
    return this.view();
  }

  view() {
    const live = this.state === "ready";
    const playing = this.#player?.playing ?? !reducedMotion.matches;
    const toggle = () => {
      this.#player.play(!this.#player.playing);
      this.update();
    };
    const stage = player("pellets", this.replay, {
      label: "An evolved creature chasing a pellet",
      bare: true,
      aspect: 16 / 10,
      onFrame: (frame) => this.#keepAhead(frame),
      onTap: (at, painter) => {
        const point = painter?.groundAt(at);
        if (point) this.drop(point);
      },
    });
    const hint = live
      ? this.#landed || "Click or tap the ground to move the pellet"
      : this.#drop
        ? "Your pellet drops when Python is ready"
        : "A recording, until Python is ready";
    const drops = Object.entries(DROPS).map(([label, offset]) =>
      button(label, () => this.#dropBeside(offset), { disabled: !this.replay }),
    );
    return html`<div class="chase" ?data-live=${live} @keyup=${() => this.update()}>
        ${stage}
        <p class="chase-hint" role="status">${hint}</p>
      </div>
      <div class="row">
        <button class="quiet" aria-label=${playing ? "Stop the creature" : "Let the creature go on"}
          @click=${toggle}>${icon(playing ? "pause" : "play")}</button>
        <span class="help">${this.replay ? this.#summary() : nothing}</span>
        <span class="row end optional" role="group" aria-label="Drop a pellet">
          <span class="muted">Drop it</span>${drops}
        </span>
      </div>`;
  }

  #summary() {
    const [generation, { pellets }] = /** @type {any} */ (Object.entries(this.replay.showcase.scores).at(-1));
    return `Generation ${generation}: ${number(pellets, 1)} pellets in 20 s`;
  }
}
