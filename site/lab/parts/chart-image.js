/** A chart as an image file. */
import { colour, font } from "../../kit/index.js";
import { sheet } from "../../views/canvas.js";

const MARGIN = 16;
const LINE_PIXELS = 18;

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
