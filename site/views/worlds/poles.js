/** Paints a cart on its track from the side, with a long pole and a short one. */
import { number } from "../text.js";
import { colour } from "../theme.js";

/** @typedef {import("../player.js").Replay} Replay */
/** @typedef {import("../canvas.js").Size} Size */

const POLE_COLOURS = ["species-0", "species-1"];
/** In metres. The short pole is a tenth of the long one, so it is drawn larger than life. */
const [CART_WIDTH, CART_HEIGHT, WHEEL, SHORTEST_DRAWN] = [0.6, 0.2, 0.06, 0.35];

/** In metres, with y upward from the track. @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} frame */
function drawCart(context, { scene, frames }, frame) {
  const [x, hinge] = [frames.x[frame], WHEEL + CART_HEIGHT];
  context.fillStyle = colour("ink");
  context.beginPath();
  context.roundRect(x - CART_WIDTH / 2, WHEEL, CART_WIDTH, CART_HEIGHT, 0.05);
  context.fill();
  context.lineCap = "round";
  for (const [pole, tint] of POLE_COLOURS.entries()) {
    const [angle, length] = [frames.angles[2 * frame + pole], Math.max(SHORTEST_DRAWN, scene.lengths[pole])];
    const foot = x + (pole - 0.5) * 0.55 * CART_WIDTH;
    context.fillStyle = colour(tint, 0.1);
    context.beginPath();
    context.moveTo(foot, hinge);
    context.arc(foot, hinge, length, Math.PI / 2 - scene.lean, Math.PI / 2 + scene.lean);
    context.fill();
    context.strokeStyle = colour(Math.abs(angle) > scene.lean ? "danger" : tint);
    context.lineWidth = 0.055;
    context.beginPath();
    context.moveTo(foot, hinge);
    context.lineTo(foot + length * Math.sin(angle), hinge + length * Math.cos(angle));
    context.stroke();
    context.fillStyle = colour("muscle");
    context.beginPath();
    context.arc(foot, WHEEL, WHEEL, 0, 2 * Math.PI);
    context.fill();
  }
}

export default class Poles {
  aspect = 4 / 3;
  legend = [
    { label: "Long pole", colour: POLE_COLOURS[0], mark: "stroke" },
    { label: "Short pole, enlarged", colour: POLE_COLOURS[1], mark: "stroke" },
    { label: "Push", colour: "contracting", mark: "stroke" },
  ];

  /** @param {Replay} replay @param {number} frame */
  status({ frames }, frame) {
    return { Step: frame, Cart: `${number(frames.x[frame], 2)} m` };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, { width, height }, replay, frame) {
    const { track } = replay.scene;
    const [now, scale] = [Math.floor(frame), Math.min(height / 2.3, width / 2.4)];
    const x = replay.frames.x[now];
    // The view follows the cart just enough to have the end of the track in sight when it gets there.
    const reach = track + CART_WIDTH;
    const focus = (x / track) * Math.max(0, reach - width / scale / 2);
    context.translate(width / 2 - focus * scale, 0.8 * height);
    context.scale(scale, -scale);
    context.fillStyle = colour("ground");
    context.fillRect(-reach, -0.06, 2 * reach, 0.06);
    context.fillStyle = colour("edge");
    for (let mark = -track; mark < track + 0.01; mark += track / 6)
      context.fillRect(mark - 0.005, -0.1, 0.01, 0.1);
    for (const end of [-1, 1]) context.fillRect(end * (track + CART_WIDTH / 2 + 0.03) - 0.03, 0, 0.06, 0.3);
    drawCart(context, replay, now);
    context.fillStyle = colour("contracting");
    context.fillRect(x, -0.22, replay.frames.push[now] / 12, 0.05);
  }

  /** How it ended. @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, { width, height }, replay) {
    const [last, scale] = [replay.frames.x.length - 1, Math.min(width, height) / 1.5];
    context.save();
    context.translate(width / 2 - replay.frames.x[last] * scale, 0.94 * height);
    context.scale(scale, -scale);
    drawCart(context, replay, last);
    context.restore();
  }
}
