/** Paints what a world of one's own drew with its pen, fitted to the picture. Moving circles leave a trail. */
import { colour } from "../theme.js";

/** @typedef {import("../player.js").Replay} Replay */
/** @typedef {{frame: number, form: number, tint: string, x1: number, y1: number, x2: number, y2: number}} Shape */

/** As in evolarium.runs.own.tools. */
const [LINE, CIRCLE, COLUMNS, SCENERY] = [0, 1, 7, -1];
const MARGIN = 12;
const TRAIL_FRAMES = 200;

/** @param {Replay} replay */
function sketchOf({ scene }) {
  /** @type {Shape[]} */
  const shapes = [];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < scene.shapes.length; at += COLUMNS) {
    const [frame, form, tint, x1, y1, x2, y2] = scene.shapes.subarray(at, at + COLUMNS);
    shapes.push({ frame, form, tint: scene.colours[tint], x1, y1, x2, y2 });
    [left, right] = [Math.min(left, x1, x2), Math.max(right, x1, x2)];
    [top, bottom] = [Math.min(top, y1, y2), Math.max(bottom, y1, y2)];
  }
  return { scene, shapes, left, top, right, bottom };
}

/** @param {CanvasRenderingContext2D} context @param {Shape} shape @param {number} pixel In the world's units. */
function paint(context, { form, tint, x1, y1, x2, y2 }, pixel) {
  context.fillStyle = context.strokeStyle = colour(tint);
  context.lineWidth = (form === LINE ? 2.5 : 1) * pixel;
  context.beginPath();
  if (form === LINE) {
    context.moveTo(x1, y1);
    context.lineTo(x2, y2);
  } else if (form === CIRCLE) {
    context.arc((x1 + x2) / 2, (y1 + y2) / 2, Math.abs(x2 - x1) / 2, 0, 2 * Math.PI);
  } else context.rect(x1, y1, x2 - x1, y2 - y1);
  context.fill();
  // The outline also closes the seams between boxes that touch.
  context.stroke();
}

export default class Own {
  aspect = 4 / 3;
  /** @type {ReturnType<typeof sketchOf> | undefined} */
  #sketch;

  /** @param {CanvasRenderingContext2D} context @param {import("../canvas.js").Size} size @param {Replay} replay @param {number} frame */
  draw(context, { width, height }, replay, frame) {
    if (this.#sketch?.scene !== replay.scene) this.#sketch = sketchOf(replay);
    const { shapes, left, top, right, bottom } = this.#sketch;
    const pixel =
      Math.max((right - left) / (width - 2 * MARGIN), (bottom - top) / (height - 2 * MARGIN)) || 1;
    const now = Math.floor(frame);
    context.translate(width / 2, height / 2);
    context.scale(1 / pixel, 1 / pixel);
    context.translate(-(left + right) / 2, -(top + bottom) / 2);
    context.lineCap = "round";
    for (const shape of shapes) {
      if (shape.frame === SCENERY || shape.frame === now) paint(context, shape, pixel);
      else if (shape.form === CIRCLE && shape.frame < now && shape.frame > now - TRAIL_FRAMES) {
        context.fillStyle = colour(shape.tint, 0.45);
        context.beginPath();
        context.arc((shape.x1 + shape.x2) / 2, (shape.y1 + shape.y2) / 2, 2.5 * pixel, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
}
