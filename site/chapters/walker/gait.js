/** <evo-walker-gait>: the champions of one run as strips of frames, with a chart of their footfalls. */

import { canvas, choice, colour, font, frameCount, html, number, stats, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { drawWalker, LEGS, poseAt, viewOf } from "../../views/worlds/walker.js";

const SECONDS = 3;
const FRAMES_APART = 2;
const FIGURE_PIXELS = 105;

/** The first frame to show: well into the walk, unless it fell before that. @param {any} replay */
const opening = (replay) =>
  Math.max(0, Math.min(150, frameCount(replay) - 1 - Math.round(SECONDS / replay.seconds_per_frame)));

/** @param {any} replay @returns {import("../../views/canvas.js").Draw} */
const strip = (replay) => (context, size) => {
  const count = Math.max(4, Math.floor(size.width / FIGURE_PIXELS));
  const cell = { width: size.width / count, height: size.height };
  for (let n = 0; n < count; n++) {
    const pose = poseAt(replay.frames, opening(replay) + n * FRAMES_APART);
    const view = viewOf(cell, pose.middle, { share: n + 0.5, across: 1.45, up: 1.4 });
    context.fillStyle = colour("ground");
    context.fillRect(n * cell.width + 2, view.ground, cell.width - 4, size.height);
    drawWalker(context, view, replay.scene, pose);
  }
};

/** A bar wherever a foot is on the ground. @param {any} replay @returns {import("../../views/canvas.js").Draw} */
const footfalls = (replay) => (context, size) => {
  const [left, first, frames] = [42, opening(replay), Math.round(SECONDS / replay.seconds_per_frame)];
  const frameWidth = (size.width - left) / frames;
  Object.assign(context, { font: font(12), textBaseline: "middle", fillStyle: colour("muted") });
  context.fillText("Left", 0, 11);
  context.fillText("Right", 0, 33);
  for (let second = 0; second <= SECONDS; second++) {
    context.textAlign = second === SECONDS ? "right" : "left";
    context.fillText(`${second} s`, left + (second * (size.width - left)) / SECONDS, 56);
  }
  LEGS.forEach((name, leg) => {
    context.fillStyle = colour("sunken");
    context.fillRect(left, 2 + 22 * leg, size.width, 18);
    context.fillStyle = colour(name);
    for (let frame = 0; frame < frames; frame++) {
      if (replay.frames.contacts[2 * (first + frame) + leg])
        context.fillRect(left + frame * frameWidth, 2 + 22 * leg, frameWidth + 0.7, 18);
    }
  });
};

export default class extends Widget {
  static heading = "A gait takes shape";
  static sources = ["worlds.walker.gait"];
  /** @type {typeof Widget.inputs} */
  static inputs = { generation: { value: 0, min: 0, step: 1 } };

  async compute() {
    return this.call("chapters.walker.study", { showcase: await fetchShowcase("walker"), ...this.values });
  }

  view() {
    const { generations, generation, replay, gait, scores } = this.result;
    const percent = (/** @type {number} */ share) => `${number(100 * share, 0)}%`;
    return html`<div class="row">
        <span class="muted">Champion of generation</span>
        ${choice("Generation", generations, String(generation), (g) => this.set({ generation: Number(g) }))}
      </div>
      ${canvas(strip(replay), { label: "Successive frames of the gait", height: 140 })}
      ${canvas(footfalls(replay), { label: "When each foot is on the ground", height: 64 })}
      ${stats({
        Distance: `${number(scores.distance, 1)} m`,
        "Footfalls a second": number(gait.footfalls_a_second, 1),
        "In turn": percent(gait.alternation),
        "Foot lift": `${number(100 * gait.lift, 0)} cm`,
        Sliding: percent(gait.slide),
        "In the air": percent(gait.flight),
      })}`;
  }
}
