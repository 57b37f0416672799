/** What the Lab shows before there is a run: a recorded champion while Python loads, and then the worlds. */
import { guard } from "lit-html/directives/guard.js";
import { canvas, html, loadPainter, player, thumbnail } from "../../kit/index.js";
import { progressBar } from "../../kit/progress.js";
import { fetchRecording } from "../../runtime/showcase.js";
import { Query } from "../query.js";
import { subheading } from "./controls.js";

const RECORDING = "pellets";

export class Welcome {
  #lab;
  #recording;
  /** @type {Map<string, import("../../views/canvas.js").Draw | null>} By world. Null is one that could not be had. */
  #posters = new Map();
  #poster;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#recording = new Query(lab.update);
    this.#poster = new Query(lab.update);
  }

  /** @param {import("../../runtime/python.js").Python | undefined} python */
  loading(python) {
    // It is only an ornament, and the progress bar will tell of a bad connection.
    const replay = this.#recording.ask([], () => fetchRecording(RECORDING).catch(() => undefined));
    return html`<div class="lab-loading stack">
      <h2>Any world, every setting, every individual</h2>
      ${player(RECORDING, replay, { label: "An evolved creature that chases pellets", bare: true })}
      <p class="muted">This creature was evolved. In a moment you can breed your own, and look inside each one.</p>
      ${progressBar(python)}
    </div>`;
  }

  worlds() {
    const lab = this.#lab;
    this.#askNextPoster();
    /** @param {any} world */
    const card = ({ name, title, summary }) => {
      const poster = this.#posters.get(name);
      return html`<button class="lab-world lab-pictured" aria-pressed=${name === lab.info.world}
        @click=${() => lab.attempt(() => lab.start({ world: name, seed: lab.info.seed }))}>
        <i aria-hidden="true">${guard([poster], () => poster && canvas(poster, { label: title, aspect: 1 }))}</i>
        <b>${title}</b><span>${summary}</span>
      </button>`;
    };
    return html`${subheading("Pick a world, then press Run")}
      <div class="lab-worlds">${lab.worlds.map(card)}</div>
      <p class="help">Every setting has a sound default. A <a href="../glossary/#run">run</a> saves itself in this browser and goes on
        while its tab is hidden, and the same <a href="../glossary/#seed">seed</a> and settings always give the same run.</p>`;
  }

  /** One at a time, since Python has to compile each world, and the person's own calls should not wait for all. */
  #askNextPoster() {
    const lab = this.#lab;
    const world = lab.worlds.find(({ name }) => !this.#posters.has(name))?.name;
    if (!world || lab.running) return;
    this.#poster.ask([world], async () => {
      const poster = Promise.all([loadPainter(world), lab.call("engine.inspection.poster", { world })]);
      this.#posters.set(
        world,
        await poster.then(([painter, still]) => thumbnail(painter, still)).catch(() => null),
      );
    });
  }
}
