/** Making a body by hand. Each world has one drawing, which belongs to no run and is stored at every edit. */

import { button, html, nothing, player } from "../../kit/index.js";
import { latest } from "../../kit/latest.js";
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
 * @typedef {(gesture?: string) => void} OnEdit Called after each edit. Edits in a row that name one gesture are undone together.
 * @typedef {{drawing: unknown, genome?: unknown}} Version
 */

const NAME = "Hand-made";
const MOST_VERSIONS = 50;

/** One world's drawing, and its earlier versions. */
class Drawing {
  /** @type {Editor | undefined} */
  editor;
  /** Rises at each edit. */
  revision = 0;
  saveError = "";
  #lab;
  #makeEditor;
  /** @type {string | undefined} */
  #gesture;

  /**
   * @param {import("../lab.js").Lab} lab @param {string} world @param {Version[]} versions The latest last.
   * @param {(drawing: unknown, onEdit: OnEdit) => Editor} makeEditor
   */
  constructor(lab, world, versions, makeEditor) {
    this.#lab = lab;
    this.world = world;
    this.versions = versions;
    this.#makeEditor = makeEditor;
    this.#edit();
  }

  /** @param {import("../lab.js").Lab} lab @param {string} world */
  static async open(lab, world) {
    const [module, sketch, [stored]] = await Promise.all([
      import(`../bodies/${world}.js`),
      lab.call(`lab.bodies.${world}.sketch`),
      // If storage does not work, the first edit says so.
      lab.engine.library.kept(`drawing ${world}`).catch(() => []),
    ]);
    return new Drawing(
      lab,
      world,
      stored?.value ?? [],
      (drawing, onEdit) => new module.default({ ...sketch, drawing }, lab, onEdit),
    );
  }

  get genome() {
    return this.versions.at(-1)?.genome;
  }

  /** @param {Version} version */
  replace(version) {
    this.#keep([...this.versions, version]);
    this.#edit();
  }

  undo() {
    this.#keep(this.versions.slice(0, -1));
    this.#edit();
  }

  /** Open an editor on the latest version. */
  #edit() {
    const version = this.versions.at(-1);
    this.editor = version && this.#makeEditor(structuredClone(version.drawing), this.#onEdit);
  }

  /** @type {OnEdit} */
  #onEdit = (gesture) => {
    const earlier = gesture && gesture === this.#gesture ? this.versions.slice(0, -1) : this.versions;
    this.#keep(
      [...earlier, { drawing: structuredClone(this.editor?.drawing), genome: this.genome }],
      gesture,
    );
  };

  /** @param {Version[]} versions @param {string} [gesture] */
  #keep(versions, gesture) {
    this.versions = versions.slice(-MOST_VERSIONS);
    this.#gesture = gesture;
    this.revision += 1;
    this.#save();
    this.#lab.update();
  }

  #save = latest(async () => {
    try {
      await this.#lab.engine.library.keep(`drawing ${this.world}`, "versions", this.versions);
      this.saveError = "";
    } catch (error) {
      this.saveError = `This drawing is not saved. ${inWords(error)}`;
    }
    this.#lab.update();
  });
}

export class BodyEditor {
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
        drawing.replace({ drawing: sketch.drawing, genome: from?.detail.genome });
      };
      return button(label, () => lab.attempt(begin), { once: true });
    };
    return html`${subheading("Make a body")}
      <div class="row">
        ${start("Draw a new one")}${subject ? start("Edit the inspected one", subject) : nothing}
        ${drawing.editor ? button("Undo edit", () => drawing.undo(), { icon: "reset", disabled: drawing.versions.length < 2 }) : nothing}
      </div>
      ${drawing.saveError ? html`<p class="notice" role="alert">${drawing.saveError}</p>` : nothing}
      ${drawing.editor?.view(this.#tryOut(drawing))}`;
  }

  /** The drawing as an individual of the open run, whose brains may be of another kind than the drawing's. @param {Drawing} drawing */
  async #make({ world, editor, genome }) {
    const { session, info } = this.#lab;
    const settings = Object.fromEntries(info.settings.map(({ key, value }) => [key, value]));
    const body = await this.#lab.call(`lab.bodies.${world}.build`, { drawing: editor?.drawing, settings });
    try {
      return { specimen: await session.make({ body, genome, name: NAME }), keepsBrain: Boolean(genome) };
    } catch (error) {
      if (!(genome && error instanceof InputError)) throw error;
      return { specimen: await session.make({ body, name: NAME }), keepsBrain: false };
    }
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
    const put = async () => lab.put((await this.#make(drawing)).specimen, NAME);
    const keep = async () => lab.say(`Kept “${await lab.keep(NAME, (await this.#make(drawing)).specimen)}”.`);
    const brain = !drawing.genome
      ? "It gets a random brain, so expect twitching: walking is for its descendants to find."
      : trial?.keepsBrain === false
        ? "Its brain does not fit this run, so it gets a random one."
        : "It keeps its brain. A new muscle starts out idle.";
    return html`${this.#trial.status()}
      ${trial ? player(trial.replay.world, trial.replay, { label: "The body, tried out", bare: true }) : nothing}
      <p class="help">${brain}</p>
      <div class="row">
        ${button("Put it in", () => lab.attempt(put), { primary: true, once: true, disabled: disabled || !info.generation })}
        ${button("Keep it", () => lab.attempt(keep), { once: true, disabled })}
      </div>`;
  }
}
