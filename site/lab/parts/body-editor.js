/** Making a body by hand. Each world has one drawing, which belongs to no run and is stored at every edit. */

import { button, choice, field, html, nothing, player } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
import { Versions } from "../../kit/versions.js";
import { InputError } from "../../runtime/python.js";
import { Query } from "../query.js";
import { subheading } from "./controls.js";
import { inWords } from "./words.js";

/**
 * @typedef {object} Editor What lab/bodies/WORLD.js exports as its default class. It is made with the
 *   result of `sketch` in evolarium.browser.lab.bodies.WORLD, the Lab, and an `OnEdit`.
 * @property {any} drawing What that module's `build` takes.
 * @property {(trial: unknown) => unknown} view It is given the body in motion, to place where it suits.
 *
 * @typedef {(gesture?: unknown) => void} OnEdit Called after each edit. Edits in a row that name one gesture are undone together.
 * @typedef {{drawing: unknown, genome?: unknown, name?: string}} Version
 */

const NAME = "Hand-made";
const SHAPES = { fixed: "Shape fixed", free: "Shape evolves too" };

/** One world's drawing, and its earlier versions. */
class Drawing {
  /** @type {Editor | undefined} */
  editor;
  /** Rises at each edit. */
  revision = 0;
  saveError = "";
  /** @type {unknown} The drawing of which the editor has a copy. */
  #inEditor;
  #lab;

  /**
   * @param {import("../lab.js").Lab} lab @param {string} world @param {Version[]} versions The latest last.
   * @param {new (sketch: any, lab: import("../lab.js").Lab, onEdit: OnEdit) => Editor} kind @param {any} sketch
   */
  constructor(lab, world, versions, kind, sketch) {
    this.#lab = lab;
    this.world = world;
    /** @type {Record<string, unknown>} The settings that keep a body from changing. */
    this.fixed = sketch.fixed;
    const show = () => {
      if (this.versions.now?.drawing === this.#inEditor) return;
      this.#inEditor = this.versions.now.drawing;
      const drawing = structuredClone(this.#inEditor);
      if (this.editor) this.editor.drawing = drawing;
      else if (drawing) this.editor = new kind({ ...sketch, drawing }, lab, this.#onEdit);
    };
    this.versions = new Versions(versions, () => {
      show();
      this.revision += 1;
      this.#save();
      lab.update();
    });
    show();
  }

  /** @param {import("../lab.js").Lab} lab @param {string} world */
  static async open(lab, world) {
    const [module, sketch, [stored]] = await Promise.all([
      import(`../bodies/${world}.js`),
      lab.call(`lab.bodies.${world}.sketch`),
      // If storage does not work, the first edit says so.
      lab.engine.library.kept(`drawing ${world}`).catch(() => []),
    ]);
    return new Drawing(lab, world, stored?.value ?? [], module.default, sketch);
  }

  get genome() {
    return this.versions.now?.genome;
  }

  get name() {
    return this.versions.now?.name || NAME;
  }

  /** @type {OnEdit} */
  #onEdit = (gesture) => {
    this.#inEditor = structuredClone(this.editor?.drawing);
    this.versions.add({ ...this.versions.now, drawing: this.#inEditor }, gesture);
  };

  #save = latest(async () => {
    try {
      await this.#lab.engine.library.keep(`drawing ${this.world}`, "versions", this.versions.all);
      this.saveError = "";
    } catch (error) {
      this.saveError = `This drawing is not saved. ${inWords(error)}`;
    }
    this.#lab.update();
  });
}

export class BodyEditor {
  shape = "fixed";
  #lab;
  #opening;
  #trial;
  /** @type {Map<string, Drawing>} By world. */
  #drawings = new Map();

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#opening = new Query(lab.update);
    this.#trial = new Query(lab.update);
  }

  view() {
    const lab = this.#lab;
    const { world } = lab.info;
    const drawing = this.#drawings.get(world);
    if (!drawing) {
      this.#opening.ask([world], async () => this.#drawings.set(world, await Drawing.open(lab, world)));
      return [subheading("Make a body"), this.#opening.status()];
    }
    const subject = lab.focus.askSubject();
    /** @param {string} label @param {typeof subject} [from] Without one, it starts from the simplest body. */
    const start = (label, from) => {
      const begin = async () => {
        const sketch = await lab.call(`lab.bodies.${world}.sketch`, { specimen: await from?.specimen });
        drawing.versions.add({ drawing: sketch.drawing, genome: from?.detail.genome });
      };
      return button(label, () => lab.attempt(begin), { once: true });
    };
    return html`${subheading("Make a body")}
      <div class="row">
        ${start("Draw a new one")}${subject ? start("Edit the inspected one", subject) : nothing}
        ${drawing.editor ? drawing.versions.buttons() : nothing}
      </div>
      ${drawing.saveError ? html`<p class="notice" role="alert">${drawing.saveError}</p>` : nothing}
      <div class="stack" @keydown=${drawing.versions.onKey}>${drawing.editor?.view(lab.world.bodies ? this.#tryOut(drawing) : this.#dropAsSettings(drawing))}</div>`;
  }

  /** The drawing as an individual of the open run, whose brains may be of another kind than the drawing's. @param {Drawing} drawing */
  async #make({ world, editor, genome, name }) {
    const { session, info } = this.#lab;
    const settings = Object.fromEntries(info.settings.map(({ key, value }) => [key, value]));
    const body = await this.#lab.call(`lab.bodies.${world}.build`, { drawing: editor?.drawing, settings });
    try {
      return { specimen: await session.make({ body, genome, name }), keepsBrain: Boolean(genome) };
    } catch (error) {
      if (!(genome && error instanceof InputError)) throw error;
      return { specimen: await session.make({ body, name }), keepsBrain: false };
    }
  }

  /** In a world whose body is settings, the whole run takes it on. @param {Drawing} drawing */
  #dropAsSettings({ world, editor, revision }) {
    const lab = this.#lab;
    const settings = Object.fromEntries(lab.info.settings.map(({ key, value }) => [key, value]));
    const build = () => lab.call(`lab.bodies.${world}.build`, { drawing: editor?.drawing, settings });
    const trial = this.#trial.ask([lab.session.id, revision], build);
    const give = async () => {
      await lab.change((await build()).values);
      lab.say("The run has this body from its next generation on.");
    };
    return html`<div class="row">${button("Give the run this body", () => lab.attempt(give), { primary: true, once: true })}
        <span class="help">Each brain keeps what it has learned about the nodes and muscles that remain.</span></div>
      ${this.#trial.status()}
      ${trial ? player(trial.replay.world, trial.replay, { label: "The body, dropped", bare: true }) : nothing}`;
  }

  /** @param {Drawing} drawing */
  async #evolve(drawing) {
    const [lab, { fixed, name }] = [this.#lab, drawing];
    const { specimen: founder, keepsBrain } = await this.#make(drawing);
    const inUse = lab.info.settings.filter(({ used }) => used);
    // After a run with a fixed shape, a free one takes the usual rates of mutation.
    const wasFixed = inUse.every(({ key, value }) => !(key in fixed) || value === fixed[key]);
    const kept = inUse.filter(({ key }) => !(wasFixed && key in fixed));
    const base = Object.fromEntries(kept.map(({ key, value }) => [key, value]));
    await lab.found({ founder, keepsBrain, name, base, settings: this.shape === "fixed" ? fixed : {} });
  }

  /** @param {Drawing} drawing */
  #tryOut(drawing) {
    const lab = this.#lab;
    const { session, info, engine } = lab;
    const trial = this.#trial.ask([session.id, drawing.revision], async () => {
      const { specimen, keepsBrain } = await this.#make(drawing);
      return { keepsBrain, replay: (await engine.race([specimen])).replays[0] };
    });
    const disabled = this.#trial.isRefusal && !this.#trial.busy;
    const put = async () => lab.put((await this.#make(drawing)).specimen, drawing.name);
    const keep = async () =>
      lab.say(`Kept “${await lab.keep(drawing.name, (await this.#make(drawing)).specimen)}”.`);
    const rename = (/** @type {string} */ name) => drawing.versions.add({ ...drawing.versions.now, name });
    const brain = !drawing.genome
      ? "It gets a random brain, so expect twitching. Evolve this body starts a new run of nothing else."
      : trial?.keepsBrain === false
        ? "Its brain does not fit this run, so it gets a random one."
        : "It keeps its brain. A new muscle starts out idle.";
    return html`${this.#trial.status()}
      ${trial ? player(trial.replay.world, trial.replay, { label: "The body, tried out", bare: true }) : nothing}
      <p class="help">${brain}</p>
      ${field({ label: "Name", name: "body-name", value: drawing.name, onChange: rename })}
      <div class="row">
        ${button("Evolve this body", () => lab.attempt(() => this.#evolve(drawing)), { primary: true, once: true, disabled })}
        ${choice("While it evolves", SHAPES, this.shape, (shape) => lab.set(this, { shape }))}
      </div>
      <div class="row">
        ${button("Put it in", () => lab.attempt(put), { once: true, disabled: disabled || !info.generation })}
        ${button("Keep it", () => lab.attempt(keep), { once: true, disabled })}
      </div>`;
  }
}
