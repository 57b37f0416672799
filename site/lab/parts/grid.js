/** A population as thumbnails. Only the rows in view exist, so 10,000 scroll like 100. */
import { render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { canvas, html, nothing, number, speciesColour } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { nameOf, score } from "./words.js";

/**
 * @typedef {import("../../views/canvas.js").Draw} Draw
 *
 * @typedef {object} Show
 * @property {any[]} members In the order shown, each with its `rank`, and perhaps a `note` and `faded`.
 * @property {Map<number, Draw | null>} cache The pictures so far, by id. Null stands for one that could not be had.
 * @property {{top: number, cursor: number}} bookmark Where it is scrolled to, and the place that keys move. Like the cache, it outlives the grid.
 * @property {(ids: number[]) => Promise<Draw[]>} pictures
 * @property {(id: number) => void} onPick
 * @property {number} [picked]
 * @property {number} [champion]
 * @property {boolean} speciated
 * @property {Record<string, string>} speciesNames
 */

const LEAST_CELL_PIXELS = 76;
const CAPTION_PIXELS = 12;
const SPARE_ROWS = 1;
const PICTURES_A_CALL = 12;
const MOST_PICTURES = 1000;
/** Pictures are fetched once scrolling has rested this long, not for each row that flies past. */
const REST_MS = 60;

class Grid extends HTMLElement {
  #show = /** @type {Show} */ ({});

  #size = { width: 0, height: 0 };
  #resting = 0;
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    requestAnimationFrame(() => {
      this.#render();
      this.scrollTop = this.#show.bookmark.top;
    });
  });

  connectedCallback() {
    Object.assign(this, { role: "listbox", tabIndex: 0, ariaLabel: "Individuals" });
    this.#resizes.observe(this);
    this.addEventListener("keydown", this.#press);
    this.onscroll = () => {
      const before = this.#rows.join();
      this.#show.bookmark.top = this.scrollTop;
      if (this.#rows.join() !== before) this.#render();
    };
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  /** @param {Show} show */
  set show(show) {
    this.#show = show;
    this.#show.bookmark.cursor = Math.min(this.#show.bookmark.cursor, show.members.length - 1);
    this.#render();
  }

  get #columns() {
    return Math.max(1, Math.floor(this.#size.width / LEAST_CELL_PIXELS));
  }

  get #rowPixels() {
    return Math.round(this.#size.width / this.#columns) + CAPTION_PIXELS;
  }

  /** The first row that exists, and the one after the last. */
  get #rows() {
    const [first, end] = [this.#show.bookmark.top, this.#show.bookmark.top + this.#size.height].map((y) =>
      Math.floor(y / this.#rowPixels),
    );
    return [Math.max(0, first - SPARE_ROWS), end + 1 + SPARE_ROWS];
  }

  get #inView() {
    const [first, end] = this.#rows.map((row) => row * this.#columns);
    return this.#show.members.slice(first, end).map((member, offset) => ({ member, place: first + offset }));
  }

  #render() {
    const [columns, inView] = [this.#columns, this.#size.width ? this.#inView : []];
    const height = Math.ceil(this.#show.members.length / columns) * this.#rowPixels;
    const style = `height: ${height}px; --columns: ${columns}; --row: ${this.#rowPixels}px`;
    const cells = repeat(
      inView,
      ({ member }) => member.id,
      ({ member, place }) => this.#cell(member, place),
    );
    this.style.maxHeight = `${height}px`;
    render(html`<div style=${style}>${cells}</div>`, this);
    if (inView.some(({ place }) => place === this.#show.bookmark.cursor))
      this.setAttribute("aria-activedescendant", `lab-cell-${this.#show.bookmark.cursor}`);
    else this.removeAttribute("aria-activedescendant");
    clearTimeout(this.#resting);
    this.#resting = setTimeout(this.#fetch, REST_MS);
  }

  /** @param {any} member @param {number} place */
  #cell({ id, rank, scores, species, age, name, family, note, faded }, place) {
    const { members, picked, champion, speciated, speciesNames } = this.#show;
    const [column, row] = [place % this.#columns, Math.floor(place / this.#columns)];
    const picture = this.#show.cache.get(id);
    const inSpecies = speciated && species !== undefined;
    const facts = [
      name ?? nameOf(id),
      family && (name ? "put in by hand" : `descended from ${family}`),
      id === champion && "the champion",
      scores && `rank ${rank}, fitness ${score(scores.fitness)}`,
      inSpecies && `species ${speciesNames[species] ?? species}`,
      `age ${age}`,
      note,
    ];
    const label = facts.filter(Boolean).join(", ");
    const style = `left: calc(${column} * 100% / var(--columns)); top: calc(${row} * var(--row))`;
    return html`<div class="lab-cell" role="option" id="lab-cell-${place}" style=${style} title=${label}
      aria-selected=${id === picked} aria-posinset=${place + 1} aria-setsize=${members.length}
      ?data-cursor=${place === this.#show.bookmark.cursor} ?data-faded=${faded} ?data-family=${family} @click=${() => this.#pick(place)}>
      <div aria-hidden="true">${guard([picture], () => (picture ? canvas(picture, { label: nameOf(id), aspect: 1.1 }) : html`<i></i>`))}
      <span><small>${id === champion ? "★" : nothing}${scores && rank}</small><b>${scores ? number(scores.fitness) : nameOf(id)}</b></span>
      ${inSpecies ? html`<u style="--key: var(--${speciesColour(species)})">${speciesNames[species] ?? species}</u>` : nothing}
      ${note || name ? html`<em>${note || name}</em>` : nothing}</div>
    </div>`;
  }

  /** One call. The render that follows it asks for the next. */
  #fetch = latest(async () => {
    const known = this.#show.cache;
    const lacking = this.#inView.map(({ member }) => member.id).filter((id) => !known.has(id));
    const ids = lacking.slice(0, PICTURES_A_CALL);
    if (!ids.length || !this.isConnected) return;
    // The figures stand without their pictures, and picking the individual tells what is wrong.
    const pictures = await this.#show.pictures(ids).catch(() => []);
    for (const [place, id] of ids.entries()) known.set(id, pictures[place] ?? null);
    for (const id of [...known.keys()].slice(0, -MOST_PICTURES)) known.delete(id);
    this.#render();
    if (lacking.length > ids.length) this.#fetch();
  });

  /** @param {number} place */
  #pick(place) {
    this.#show.bookmark.cursor = place;
    this.#show.onPick(this.#show.members[place].id);
  }

  /** @param {KeyboardEvent} event */
  #press = (event) => {
    const [columns, rowPixels, { height }] = [this.#columns, this.#rowPixels, this.#size];
    const page = columns * Math.floor(height / rowPixels);
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    if (event.key === "Enter" || event.key === " ") this.#pick(this.#show.bookmark.cursor);
    else if (event.key in moves) {
      this.#show.bookmark.cursor = Math.max(
        0,
        Math.min(this.#show.members.length - 1, this.#show.bookmark.cursor + moves[event.key]),
      );
      const top = Math.floor(this.#show.bookmark.cursor / columns) * rowPixels;
      this.scrollTop = this.#show.bookmark.top = Math.min(
        top,
        Math.max(this.scrollTop, top + rowPixels - height),
      );
      this.#render();
    } else return;
    event.preventDefault();
  };
}
customElements.define("lab-grid", Grid);

/** @param {Show} show */
export const grid = (show) => html`<lab-grid .show=${show}></lab-grid>`;
