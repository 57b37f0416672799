/** A canvas that is sharp at any pixel ratio, and repaints when its size or the theme changes. */
import { html } from "lit-html";
import { font, theme } from "./theme.js";

/** @typedef {{width: number, height: number}} Size In CSS pixels, as is all drawing. */
/** @typedef {(context: CanvasRenderingContext2D, size: Size) => void} Draw */

export class Canvas extends HTMLElement {
  element = document.createElement("canvas");
  size = { width: 0, height: 0 };
  /** @type {Draw | undefined} */
  #draw;
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.size = { width: contentRect.width, height: contentRect.height };
    this.paint();
  });

  connectedCallback() {
    this.append(this.element);
    this.#resizes.observe(this);
    theme.addEventListener("change", this.paint);
    document.fonts.ready.then(this.paint);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    theme.removeEventListener("change", this.paint);
  }

  /** @param {Draw} draw */
  set draw(draw) {
    this.#draw = draw;
    this.paint();
  }

  paint = () => {
    const { element, size } = this;
    const context = element.getContext("2d");
    if (!context || !size.width || !size.height) return;
    const width = Math.round(size.width * devicePixelRatio);
    const height = Math.round(size.height * devicePixelRatio);
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    context.reset();
    context.scale(width / size.width, height / size.height);
    context.font = font();
    this.#draw?.(context, size);
  };
}
customElements.define("ui-canvas", Canvas);

/**
 * A canvas in a template. It is painted anew at each render.
 * @param {Draw} draw
 * @param {{label: string, aspect?: number, height?: number}} options `label` says what it shows to
 *   those who cannot see it. A `height` in pixels replaces the `aspect` of width to height.
 */
export function canvas(draw, { label, aspect = 16 / 9, height }) {
  const shape = height ? `height: ${height}px` : `aspect-ratio: ${aspect}`;
  /** @type {Draw} A new function each time, or lit-html would skip the unchanged property. */
  const fresh = (context, size) => draw(context, size);
  return html`<ui-canvas role="img" aria-label=${label} style=${shape} .draw=${fresh}></ui-canvas>`;
}

/** Where a pointer is on the element that listens for it, with that element's size. @param {MouseEvent} event */
export function pointer(event) {
  const { left, top, width, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top, width, height };
}

/** A canvas that is not on the page. @param {number} width @param {number} height @param {number} scale */
export function sheet(width, height, scale) {
  const element = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
}
