/** Paints XOR: for each of the four cases, the brain's answer against the line that it must pass or stay under. */
import { number } from "../text.js";
import { colour, font } from "../theme.js";

/** @typedef {import("../player.js").Replay} Replay */
/** @typedef {import("../canvas.js").Size} Size */

/** @param {Replay} replay @param {number} place */
const isRight = ({ scene }, place) => scene.outputs[place] >= 0.5 === (scene.wanted[place] === 1);

/**
 * @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} place
 * @param {{x: number, top: number, width: number, height: number}} box
 */
function drawBar(context, replay, place, { x, top, width, height }) {
  const { outputs, wanted } = replay.scene;
  context.fillStyle = colour("ground", 0.45);
  context.fillRect(x - width / 2, top, width, height);
  context.fillStyle = colour("unseen", 0.2);
  context.fillRect(x - width / 2, top + (wanted[place] ? 0 : height / 2), width, height / 2);
  const tall = Math.max(2, outputs[place] * height);
  context.fillStyle = colour(isRight(replay, place) ? "unseen" : "danger");
  context.fillRect(x - width / 4, top + height - tall, width / 2, tall);
}

export default class Xor {
  aspect = 4 / 3;
  legend = [
    { label: "Right: the bar ends in the shaded half", colour: "unseen" },
    { label: "Wrong", colour: "danger" },
  ];

  /** @param {Replay} replay */
  status({ scores }) {
    return { Right: `${scores.correct} of 4` };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay @param {number} frame */
  draw(context, size, replay, frame) {
    const { cases, outputs } = replay.scene;
    const [top, column] = [88, (size.width - 24) / 4];
    const height = size.height - top - 40;
    context.textAlign = "center";
    for (let place = 0; place < 4; place++) {
      const x = 12 + (place + 0.5) * column;
      if (place === Math.floor(frame)) {
        context.fillStyle = colour("firing", 0.18);
        context.beginPath();
        context.roundRect(x - column / 2, top - 26, column, height + 58, 8);
        context.fill();
      }
      drawBar(context, replay, place, { x, top, width: 0.6 * column, height });
      context.fillStyle = colour("ink");
      context.font = font(13, 600);
      context.fillText(`${number(outputs[place], 2)} ${isRight(replay, place) ? "✓" : "✗"}`, x, top - 8);
      context.font = font(13);
      context.fillText(`${cases[2 * place]} xor ${cases[2 * place + 1]}`, x, top + height + 21);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size @param {Replay} replay */
  thumbnail(context, { width, height }, replay) {
    for (let place = 0; place < 4; place++)
      drawBar(context, replay, place, {
        x: ((place + 1) * width) / 5,
        top: 0.1 * height,
        width: width / 6,
        height: 0.8 * height,
      });
  }
}
