/** Small parts that several of the Lab's panels use. */
import { render } from "lit-html";
import { field, html, icon } from "../../kit/index.js";

/** A part that can render by itself, as at every frame of a replay. */
export class Live extends HTMLElement {
  /** @type {() => unknown} */
  #view = () => {};

  /** @param {() => unknown} view */
  set view(view) {
    this.#view = view;
    this.refresh();
  }

  refresh() {
    render(this.#view(), this);
  }
}
customElements.define("lab-live", Live);

/** A name that is edited where it stands. @param {string} label @param {string} name @param {(name: string) => unknown} onChange */
export const nameBox = (label, name, onChange) =>
  html`<div class="lab-name" title="Rename">${field({ label, value: name, bare: true, onChange })}</div>`;

/** @param {string} label @param {() => unknown} onClick */
export const crossButton = (label, onClick) =>
  html`<button class="quiet" data-once aria-label=${label} title=${label} @click=${onClick}>${icon("close")}</button>`;

/** Back and forward through a series. @param {string} what @param {unknown} text @param {(by: number) => unknown} onStep @param {{first: boolean, last: boolean}} ends */
export const stepper = (what, text, onStep, { first, last }) =>
  html`<span class="lab-stepper">
    <button class="quiet" aria-label="Previous ${what}" ?disabled=${first} @click=${() => onStep(-1)}>‹</button>
    ${text}
    <button class="quiet" aria-label="Next ${what}" ?disabled=${last} @click=${() => onStep(1)}>›</button>
  </span>`;

/** @param {unknown} text */
export const empty = (text) => html`<p class="lab-empty">${text}</p>`;

/** Short facts in a line, which breaks only between them. @param {unknown[]} items Any that is false is left out. */
export const facts = (items) =>
  html`<p class="lab-facts">${items.filter(Boolean).map((item) => html`<span>${item}</span> `)}</p>`;

/** A heading with some controls at its right. @param {unknown} title @param {unknown} [controls] */
export const subheading = (title, controls) =>
  html`<div class="row lab-subheading"><h2>${title}</h2><span class="row end">${controls}</span></div>`;
