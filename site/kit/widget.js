/** The base of every `evo-...` element. docs/widgets.md shows how to write one. */
import { html, nothing, render } from "lit-html";
import { InputError, PythonStopped, widgetPython } from "../runtime/python.js";
import { icon, number } from "../views/text.js";
import { useStyles } from "../views/theme.js";
import { button, choice, field } from "./controls.js";
import { showEmbed, showSource } from "./dialogs.js";
import { attributeName, fromText, toText, writeAddress } from "./inputs.js";
import { latest } from "./latest.js";

/** @typedef {import("../runtime/python.js").Python} Python */

export class Widget extends HTMLElement {
  static heading = "";
  /** @type {string[]} What "Show the Python" opens, as dotted names below `evolarium`. */
  static sources = [];
  /** @type {string[]} Its style sheets, by their paths below site/. */
  static styles = [];
  /** @type {Record<string, import("./inputs.js").Input>} */
  static inputs = {};

  /** @type {Record<string, any>} The inputs as they are now. Change them with `set`. */
  values = {};
  /** @type {any} What `compute` last returned. */
  result;
  /** @type {Python | undefined} */
  python;
  onScreen = false;

  #kind = /** @type {typeof Widget} */ (this.constructor);
  /** @type {Record<string, any>} The inputs as the page's author set them. */
  #initial = {};
  /** @type {Record<string, any>} The last inputs that `compute` accepted. */
  #accepted = {};
  /** @type {Promise<void> | undefined} */
  #loading;
  #loaded = false;
  #problem = "";
  #linkIsSuspect = false;
  #renderIsDue = false;
  /** @type {Set<() => void>} */
  #repeats = new Set();
  #sight = new IntersectionObserver((entries) => this.#see(Boolean(entries.at(-1)?.isIntersecting)), {
    rootMargin: "300px",
  });

  /** Which Python to use; none, for a widget that only draws. @returns {Python | undefined} */
  connect() {
    return widgetPython();
  }

  /** Runs once Python is ready, and again after "Try again". */
  async setup() {}

  /** Runs after `setup` and after each change of `values`. @returns {Promise<any>} */
  async compute() {}

  /** The body, once `compute` has returned. @returns {unknown} */
  view() {
    return nothing;
  }

  /** Shown above the progress bar while Python loads. @returns {unknown} */
  placeholder() {
    return nothing;
  }

  /** Runs when `onScreen` has changed. */
  onSight() {}

  connectedCallback() {
    this.classList.add("widget");
    this.role = "group";
    this.ariaLabel = this.#heading;
    if (!this.#loading) this.state = "loading";
    if (this.id && new URLSearchParams(location.search).has("hide-controls"))
      this.toggleAttribute("hide-controls", true);
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#sight.disconnect();
    this.onScreen = false;
  }

  /** `loading`, `ready` or `error`, or a state of the widget's own. */
  get state() {
    return this.dataset.state ?? "loading";
  }

  set state(state) {
    this.dataset.state = state;
    this.update();
  }

  /** Call an exposed Python function. @param {string} name @param {Record<string, unknown>} [keywords] */
  call(name, keywords) {
    return (this.python ?? widgetPython()).call(name, keywords);
  }

  /** Change some inputs, and compute again. If Python refuses them, they go back. @param {Record<string, any>} changes */
  set(changes) {
    return this.attempt(() => this.change(changes));
  }

  /** Do something that may fail, then render. A failure is shown in the frame. @param {() => unknown} task */
  async attempt(task) {
    try {
      await task();
      if (this.state !== "error") this.#problem = "";
    } catch (error) {
      this.#report(error);
    }
    this.update();
  }

  /**
   * Run a task again and again, idling while the widget is off screen. Returns the function that stops it.
   * @param {number | (() => number)} seconds From the start of one run to the next. @param {() => unknown} task
   */
  every(seconds, task) {
    const stop = () => void this.#repeats.delete(stop);
    const tick = async () => {
      if (!this.#repeats.has(stop) || !this.isConnected) return;
      const due = performance.now() + 1000 * (typeof seconds === "number" ? seconds : seconds());
      const awake = this.onScreen && !document.hidden;
      try {
        if (awake) await task();
      } catch (error) {
        stop();
        this.#report(error);
      }
      if (awake) this.update();
      setTimeout(tick, awake ? due - performance.now() : 250);
    };
    this.#repeats.add(stop);
    setTimeout(tick);
    return stop;
  }

  /** Render soon, once however often it is asked. */
  update() {
    if (this.#renderIsDue) return;
    this.#renderIsDue = true;
    queueMicrotask(() => {
      this.#renderIsDue = false;
      render(this.#frame(), this);
    });
  }

  /** @param {string} name @param {unknown} [detail] */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  /** The control of one input. @param {string} key @param {Partial<import("./controls.js").Field>} [overrides] */
  control(key, overrides) {
    const input = this.#kind.inputs[key];
    /** @param {unknown} entry */
    const onChange = async (entry) => {
      const { min, max, step } = input;
      const isTyped = typeof entry === "string" && typeof input.value === "number";
      const value = isTyped
        ? await this.call("fields.number", { text: entry, low: min, high: max, whole: step === 1 })
        : entry;
      await this.change({ [key]: value });
    };
    return field({
      ...input,
      name: key,
      value: this.values[key],
      initial: this.#initial[key],
      onChange,
      ...overrides,
    });
  }

  /** The controls of these inputs, or of all that have a label. @param {string[]} keys */
  controls(...keys) {
    const { inputs } = this.#kind;
    const shown = keys.length ? keys : Object.keys(inputs).filter((key) => inputs[key].label);
    return html`<div class="fields">${shown.map((key) => this.control(key))}</div>`;
  }

  /** Buttons side by side, for an input that has `choices`. @param {string} label @param {string} key */
  segments(label, key) {
    const { choices = {} } = this.#kind.inputs[key];
    return choice(label, choices, this.values[key], (value) => this.set({ [key]: value }));
  }

  /** A button that draws everything anew, by adding one to an input. @param {string} label */
  dice(label, { key = "seed", primary = false } = {}) {
    return button(label, () => this.set({ [key]: this.values[key] + 1 }), { icon: "dice", primary });
  }

  /** The inputs that differ from their defaults, as attributes. */
  embedAttributes() {
    const changed = Object.entries(this.#kind.inputs).filter(
      ([key, { value }]) => key in this.values && toText(this.values[key]) !== toText(value),
    );
    return Object.fromEntries(changed.map(([key]) => [attributeName(key), toText(this.values[key])]));
  }

  /** Load, once. It happens when the widget comes near the screen, unless a subclass asks sooner. */
  begin() {
    this.#loading ??= this.#load();
    return this.#loading;
  }

  /** Compute again with the same inputs. Of several calls that overlap, the latest wins. */
  refresh = latest(async () => {
    const { values } = this;
    this.result = await this.compute();
    this.#accepted = values;
    this.update();
  });

  get #heading() {
    return this.getAttribute("heading") ?? this.#kind.heading;
  }

  /** @param {boolean} onScreen */
  #see(onScreen) {
    this.onScreen = onScreen;
    this.onSight();
    if (!onScreen) return;
    this.begin();
    this.update();
  }

  async #load({ fromAddress = true } = {}) {
    this.#loaded = false;
    this.#problem = "";
    this.state = "loading";
    try {
      if (!Object.keys(this.#accepted).length) this.#readInputs(fromAddress);
      this.python = this.connect();
      this.python?.addEventListener("progress", () => this.update());
      await Promise.all(this.#kind.styles.map(useStyles));
      this.update();
      await this.python?.ready;
      await this.setup();
      await this.refresh();
      this.#loaded = true;
      this.state = this.state === "loading" ? "ready" : this.state;
    } catch (error) {
      this.#report(error);
    }
  }

  /** The address outranks the attributes: `?mating.seed=4` sets `seed` on the widget whose id is `mating`. */
  #readInputs(fromAddress = true) {
    const address = new URLSearchParams(location.search);
    for (const [key, input] of Object.entries(this.#kind.inputs)) {
      const name = attributeName(key);
      if (this.id && !fromAddress) writeAddress(`${this.id}.${name}`, null);
      const given = this.getAttribute(name);
      const linked = this.id && fromAddress ? address.get(`${this.id}.${name}`) : null;
      this.#initial[key] = given === null ? input.value : fromText(key, input, given);
      this.values[key] = linked === null ? this.#initial[key] : fromText(key, input, linked);
    }
  }

  /** Like `set`, but it rejects, so that a field can show the refusal. @param {Record<string, any>} changes */
  async change(changes) {
    this.values = { ...this.values, ...changes };
    this.ariaBusy = "true";
    try {
      await this.refresh();
    } catch (error) {
      this.values = this.#accepted;
      if (!(error instanceof InputError)) this.#report(error);
      throw error;
    } finally {
      this.ariaBusy = null;
      this.update();
    }
    this.#writeAddress(Object.keys(changes));
  }

  /** Change inputs that have taken effect already, so that nothing is computed. @param {Record<string, any>} changes */
  note(changes) {
    this.values = this.#accepted = { ...this.values, ...changes };
    this.#writeAddress(Object.keys(changes));
  }

  /** @param {string[]} keys */
  #writeAddress(keys) {
    for (const key of this.id ? keys : []) {
      const text = toText(this.values[key]);
      writeAddress(`${this.id}.${attributeName(key)}`, text === toText(this.#initial[key]) ? null : text);
    }
  }

  /** A refused value leaves a loaded widget working. Anything else stops it. @param {unknown} error */
  #report(error) {
    const refused = error instanceof InputError;
    const expected = refused || error instanceof PythonStopped;
    if (!expected) console.error(error);
    this.#problem = expected
      ? error.message
      : `Something went wrong: ${String(error).trim().split("\n").at(-1)}`;
    this.#linkIsSuspect = refused && location.search.includes(`${this.id}.`);
    if (!refused || !this.#loaded) {
      for (const stop of this.#repeats) stop();
      this.state = "error";
    }
    this.update();
  }

  #frame() {
    const { sources } = this.#kind;
    const fromAddress = !this.#linkIsSuspect;
    const retry = button(fromAddress ? "Try again" : "Use the defaults", () => this.#load({ fromAddress }));
    return html`<div class="widget-head">
        <strong>${this.#heading}</strong>
        <button class="quiet optional" data-ignores-fields ?hidden=${!sources.length}
          @click=${() => showSource(this.python ?? widgetPython(), sources)}>${icon("code")}<span>Show the Python</span></button>
        <button class="quiet optional"
          @click=${() => showEmbed(this, this.#heading, this.embedAttributes())}>${icon("embed")}<span>Embed</span></button>
      </div>
      <div class="widget-body">
        ${this.#problem ? html`<p class="notice" role="alert">${this.#problem}${this.state === "error" ? retry : nothing}</p>` : nothing}
        ${this.#loaded ? this.view() : this.#loading ? this.placeholder() : nothing}
        ${this.state === "loading" ? progressBar(this.python) : nothing}
      </div>`;
  }
}

/** How far Python has loaded. @param {Python | undefined} python */
export function progressBar(python) {
  const { stage = "ready", loaded = 0, total = 0 } = python?.progress ?? {};
  const megabytes = total ? `: ${number(loaded / 1e6, 1)} of ${number(total / 1e6, 1)} MB` : "…";
  const text =
    stage === "downloading"
      ? `Downloading Python${megabytes}`
      : stage === "ready"
        ? "Getting ready…"
        : "Starting Python…";
  return html`<div class="waiting"><progress aria-label="Loading Python" max=${total || 1} value=${loaded}></progress>${text}</div>`;
}
