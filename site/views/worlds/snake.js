/** Paints snake: the board from above, and the numbers that the snake's brain is given. */
import { colour, font, mix } from "../theme.js";

/**
 * @typedef {import("../player.js").Replay} Replay
 * @typedef {import("../canvas.js").Size} Size
 * @typedef {CanvasRenderingContext2D} Context
 *
 * @typedef {object} Position Cells are numbered in reading order.
 * @property {number} side
 * @property {number[]} body The head first.
 * @property {number} heading Quarter turns clockwise from east.
 * @property {number} apple
 * @property {string} [ending]
 */

/** The room above the board for the player's figures. */
const HEADER_PIXELS = 58;
const MARGIN_PIXELS = 10;

/** The step between two cells of a board that wraps, or null if they do not touch. @param {number} from @param {number} to @param {number} side */
function stepBetween(from, to, side) {
  const [right, down] = [(to % side) - (from % side), Math.floor(to / side) - Math.floor(from / side)].map(
    (gap) => gap - side * Math.round(gap / side),
  );
  return Math.abs(right) + Math.abs(down) === 1 ? [right, down] : null;
}

/** @param {number} cell @param {number} side */
const centreOf = (cell, side) => [(cell % side) + 0.5, Math.floor(cell / side) + 0.5];

/** @param {Context} context @param {number} x @param {number} y @param {number} radius @param {string} fill */
function dot(context, x, y, radius, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.ellipse(x, y, radius, radius, 0, 0, 2 * Math.PI);
  context.fill();
}

/** Paint the squares, and leave the context in units of one cell. @param {Context} context @param {number} pixels @param {number} side */
function drawSquares(context, pixels, side) {
  context.beginPath();
  context.roundRect(0, 0, pixels, pixels, Math.min(8, pixels / 20));
  context.clip();
  context.scale(pixels / side, pixels / side);
  context.fillStyle = colour(mix("surface", "ground", 0.55));
  context.fillRect(0, 0, side, side);
  context.fillStyle = colour("ground");
  for (let y = 0; y < side; y++) for (let x = y % 2; x < side; x += 2) context.fillRect(x, y, 1, 1);
}

/** @param {Context} context @param {number} x @param {number} y */
function drawApple(context, x, y) {
  for (const lobe of [-0.09, 0.09]) dot(context, x + lobe, y + 0.06, 0.29, colour("food"));
  context.beginPath();
  context.ellipse(x + 0.1, y - 0.33, 0.14, 0.065, -0.7, 0, 2 * Math.PI);
  context.fill();
  dot(context, x - 0.17, y - 0.04, 0.06, colour("surface", 0.55));
}

/** @param {Context} context @param {number} x @param {number} y @param {number} heading @param {string} fill */
function drawHead(context, x, y, heading, fill) {
  context.save();
  context.translate(x, y);
  context.rotate((heading * Math.PI) / 2);
  dot(context, 0, 0, 0.43, fill);
  for (const eye of [-0.19, 0.19]) {
    dot(context, 0.13, eye, 0.125, colour("surface"));
    dot(context, 0.175, eye, 0.06, colour("ink"));
  }
  context.restore();
}

/**
 * The board, in a square of so many pixels at the origin.
 * @param {Context} context @param {number} pixels @param {Position} position
 * @param {{lag?: number, left?: number}} [motion] How far behind its cell the head still is, and the cell that the tail is leaving.
 */
export function drawBoard(context, pixels, { side, body, heading, apple, ending }, { lag = 0, left } = {}) {
  context.save();
  drawSquares(context, pixels, side);
  const [appleX, appleY] = centreOf(apple, side);
  drawApple(context, appleX, appleY);
  const cells = left === undefined ? body : [...body, left];
  const last = cells.length - 1;
  context.lineCap = "round";
  for (let place = body.length - 1; place >= 0; place--) {
    const [dx, dy] = (place < last && stepBetween(cells[place], cells[place + 1], side)) || [0, 0];
    const [from, to] = [place ? 0 : lag, left !== undefined && place === last - 1 ? lag : 1];

    const [x, y] = centreOf(cells[place], side);
    const share = place / Math.max(8, body.length);
    context.strokeStyle = colour(mix("ink", "muscle", 0.1 + 0.9 * share));
    context.lineWidth = 0.74 - 0.2 * share;
    // A piece that crosses an edge is drawn on both sides of the board.
    for (const shift of Math.min(x + dx, y + dy) < 0 || Math.max(x + dx, y + dy) > side ? [0, -side] : [0]) {
      context.beginPath();
      context.moveTo(x + dx * (from + shift), y + dy * (from + shift));
      // A line of no length is not drawn, not even its round ends.
      context.lineTo(x + dx * (to + shift) + 0.001, y + dy * (to + shift));

      context.stroke();
      if (!place)
        drawHead(
          context,
          x + dx * (lag + shift),
          y + dy * (lag + shift),
          heading,
          colour(ending ? "danger" : "ink"),
        );
    }
  }
  context.restore();
}

/**
 * The brain's inputs as a board on which the snake always faces up, each cell with its number.
 * @param {Context} context @param {number} pixels @param {number} side @param {ArrayLike<number>} inputs By ahead, then right.
 */
export function drawSenses(context, pixels, side, inputs) {
  const [cell, middle] = [pixels / side, Math.floor(side / 2)];
  context.save();
  drawSquares(context, pixels, side);
  context.scale(1 / cell, 1 / cell);
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (let place = 0; place < side * side; place++) {
    const [x, y] = [((place % side) + 0.5) * cell, (side - 0.5 - Math.floor(place / side)) * cell];
    const value = inputs[place];
    context.fillStyle = colour(value > 0 ? "food" : place === middle * (side + 1) ? "ink" : "muted");
    context.beginPath();
    const nose = place === middle * (side + 1) || value > 0 ? 0.46 * cell : 0.14 * cell;
    const rump = value > 0 ? nose : 0.14 * cell;
    if (value)
      context.roundRect(x - 0.46 * cell, y - 0.46 * cell, 0.92 * cell, 0.92 * cell, [nose, nose, rump, rump]);
    context.fill();
    context.font = font(cell * (value ? 0.44 : 0.34), value ? 650 : 400);
    context.fillStyle = value ? colour("surface") : colour("muted", 0.75);
    context.fillText(String(value).replace("-", "−"), x, y + 0.04 * cell);
  }
  context.restore();
}

/** @param {Replay} replay @param {number} frame @returns {Position} */
function positionAt({ scene, frames, scores }, frame) {
  const body = Array.from(frames.head.subarray(frame + 1 - frames.length[frame], frame + 1)).reverse();
  const ending = frame === scores.moves ? scene.ending : "";
  return { side: scene.side, body, heading: frames.heading[frame], apple: frames.apple[frame], ending };
}

export default class Snake {
  aspect = 0.9;

  /** @param {Replay} replay @param {number} frame */
  status({ frames }, frame) {
    return { Length: frames.length[frame], Moves: frame };
  }

  /** @param {Context} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, { width, height }, replay, frame) {
    const pixels = Math.min(width - MARGIN_PIXELS, height - HEADER_PIXELS) - MARGIN_PIXELS;
    context.translate((width - pixels) / 2, (height + HEADER_PIXELS - MARGIN_PIXELS - pixels) / 2);
    const [before, after] = [positionAt(replay, Math.floor(frame)), positionAt(replay, Math.ceil(frame))];
    const lag = Math.ceil(frame) - frame;
    const left = lag && after.body.length === before.body.length ? before.body.at(-1) : undefined;
    drawBoard(context, pixels, { ...after, apple: before.apple, ending: before.ending }, { lag, left });
    if (!before.ending) return;
    const words = `It ${before.ending}`;
    context.font = font(14, 600);
    const reach = context.measureText(words).width / 2 + 12;
    context.fillStyle = colour("surface", 0.92);
    context.beginPath();
    context.roundRect(pixels / 2 - reach, pixels - 38, 2 * reach, 28, 14);
    context.fill();
    context.fillStyle = colour("ink");
    context.fillText(words, pixels / 2 - reach + 12, pixels - 19);
  }

  /** How the game ended. @param {Context} context @param {Size} size @param {Replay} replay */
  thumbnail(context, { width, height }, replay) {
    const pixels = Math.min(width, height);
    context.save();
    context.translate((width - pixels) / 2, (height - pixels) / 2);
    drawBoard(context, pixels, { ...positionAt(replay, replay.frames.head.length - 1), ending: "" });
    context.restore();
  }
}
