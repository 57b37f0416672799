/** Files that the page makes itself: a chart as an image, a replay as a video. */
import { InputError } from "../../runtime/engine.js";
import { colour, font, frameCount, loadPainter } from "../kit/index.js";

const VIDEO_SIZE = { width: 800, height: 500 };
const VIDEO_SCALE = 1.6;
const VIDEO_BITS_A_SECOND = 5e6;
const MARGIN = 16;
const LINE_PIXELS = 18;

/** @param {number} width @param {number} height @param {number} scale */
function sheet(width, height, scale) {
  const element = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
}

/** The chart in a figure as a PNG that stands alone, with a title and its legend. @param {HTMLElement} figure @param {string} title @returns {Promise<Blob>} */
export function chartImage(figure, title) {
  const plot = /** @type {HTMLCanvasElement} */ (figure.querySelector("canvas"));
  const { width, height } = plot.getBoundingClientRect();
  const keys = [...figure.querySelectorAll(".legend li")];
  const top = MARGIN + 1.5 * LINE_PIXELS;
  const context = sheet(
    width + 2 * MARGIN,
    top + height + keys.length * LINE_PIXELS + MARGIN,
    devicePixelRatio,
  );
  context.fillStyle = colour("surface");
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { font: font(14, 600), textBaseline: "top", fillStyle: colour("ink") });
  context.fillText(title, MARGIN, MARGIN, width);
  context.drawImage(plot, MARGIN, top, width, height);
  context.font = font(12);
  for (const [place, key] of keys.entries()) {
    const y = top + height + place * LINE_PIXELS + 4;
    context.fillStyle = getComputedStyle(/** @type {Element} */ (key.firstElementChild)).borderTopColor;
    context.fillRect(MARGIN, y + 4, 16, 3);
    context.fillStyle = colour("muted");
    context.fillText(key.textContent?.trim() ?? "", MARGIN + 22, y);
  }
  return new Promise((resolve) => context.canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

/** Films a replay as it plays, since a browser's recorder goes by the clock. */
export class Recording {
  context = sheet(VIDEO_SIZE.width, VIDEO_SIZE.height, VIDEO_SCALE);
  /** How much has been filmed, from 0 to 1. */
  share = 0;
  /** Set it to end the film early. */
  isCut = false;

  /** @param {string} world @param {import("../../views/player.js").Replay} replay @param {number} speed @returns {Promise<Blob>} */
  async film(world, replay, speed) {
    if (!globalThis.MediaRecorder) throw new InputError("this browser cannot record video");
    const { context } = this;
    const [painter, last] = [await loadPainter(world), frameCount(replay) - 1];
    const recorder = new MediaRecorder(context.canvas.captureStream(), {
      videoBitsPerSecond: VIDEO_BITS_A_SECOND,
    });
    /** @type {Promise<Blob>} */
    const video = new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
    });
    recorder.start();
    const began = performance.now();
    // The last frame is held for a second.
    for (let frame = 0; frame < last + speed / replay.seconds_per_frame && !this.isCut; ) {
      context.reset();
      context.scale(VIDEO_SCALE, VIDEO_SCALE);
      Object.assign(context, { font: font(), fillStyle: colour("sky") });
      context.fillRect(0, 0, VIDEO_SIZE.width, VIDEO_SIZE.height);
      painter.draw(context, VIDEO_SIZE, replay, Math.min(frame, last));
      this.share = Math.min(1, frame / (last || 1));
      await new Promise(requestAnimationFrame);
      frame = (speed * (performance.now() - began)) / 1000 / replay.seconds_per_frame;
    }
    recorder.stop();
    return video;
  }
}
