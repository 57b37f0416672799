/** The base of every `evo-...` element. docs/how-to/add-a-figure.md shows how to write one. */
import { html, nothing, render } from "lit-html";
import { InputError, PythonStopped, widgetPython } from "../runtime/python.js";
import { icon } from "../views/text.js";
import { useStyles } from "../views/theme.js";
import { parameters, setParameter } from "./address.js";
import { button, choice, field, tabs } from "./controls.js";
import { showEmbed, showSource } from "./dialogs.js";
import { attributeName, readInput, readNumber, toText } from "./inputs.js";
import { latest } from "./latest.js";
import { progressBar } from "./progress.js";

/** @typedef {import("../runtime/python.js").Python} Python */

export class Widget extends HTMLElement {
  static heading = "";
  /** @type {string[]} What "Show the Python" opens, as dotted names below `evolarium`. */
  static sources = [];
  /** @type {string[]} Its style sheets, by their paths below site/. */
  static styles = [];
  /** @type {Record<string, import("./inputs.js").Input>} */
  static inputs = {};
  /** The operator that "Edit the Python" opens, such as "mutate". */
  static operator = "";

  /** @type {Record<string, any>} The inputs as they are now. Change them with `set`. */
  values = {};
  /** @type {Record<string, any>} The inputs as the page's author set them. */
  initial = {};
  /** @type {any} What `compute` last returned. */
  result;
  /** @type {Python | undefined} */
  python;
  /** @type {import("./own-operator.js").OwnOperator | undefined} Once the reader has opened the editor. */
  own;
  /** What the editor adds to its help. */
  ownHint = "";
  onScreen = false;

  #kind = /** @type {typeof Widget} */ (this.constructor);
  /** @type {Record<string, any>} The last inputs that `compute` accepted. */
  #accepted = {};
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {Promise<import("./own-operator.js").OwnOperator> | undefined} */
  #editor;
  #hasInputs = false;
  /** It shows only once the widget has loaded. */
  #state = "loading";
  #loaded = false;
  #problem = "";
  /** @type {InputError | undefined} What kept it from loading, if that was one of its inputs. */
  #refusal;
  /** @type {Map<string, string>} The open tab of each set, by the name of its first. */
  #openTabs = new Map();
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

  /** Runs when the reader has pressed Run, or gone back to the built-in operator. */
  useOwn() {
    return this.refresh();
  }

  /** End whatever goes on calling the reader's code. */
  async pauseOwn() {}

  connectedCallback() {
    this.classList.add("widget");
    this.role = "group";
    this.ariaLabel = this.#heading;
    if (!this.#loading) this.state = "loading";
    if (this.id && parameters.has("hide-controls")) this.toggleAttribute("hide-controls", true);
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#sight.disconnect();
    this.own?.stop();
    this.onScreen = false;
  }

  /** `loading`, `ready` or `error`, or a state of the widget's own. */
  get state() {
    return this.dataset.state ?? "loading";
  }

  set state(state) {
    this.#state = state;
    this.dataset.state = this.#loaded || state === "error" ? state : "loading";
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
    const input = { ...this.#kind.inputs[key], ...overrides };
    /** @param {unknown} entry */
    const onChange = async (entry) => {
      const isTyped = typeof entry === "string" && typeof input.value === "number";
      const value = isTyped ? await readNumber(input, entry, this.python) : entry;
      await this.change({ [key]: value });
    };
    return field({
      ...input,
      name: key,
      value: this.values[key],
      initial: this.initial[key],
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

  /** Sections that a wide figure shows together, and a narrower one a tab at a time. @param {Record<string, unknown>} sections */
  tabs(sections) {
    const [first] = Object.keys(sections);
    return tabs(sections, this.#openTabs.get(first) ?? first, (name) => {
      this.#openTabs.set(first, name);
      this.update();
    });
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

  embed(attributes = this.embedAttributes()) {
    showEmbed(this, this.#heading, attributes);
  }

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

  async #load() {
    this.#loaded = false;
    this.#problem = "";
    this.state = "loading";
    try {
      if (!Object.keys(this.#accepted).length) this.values = await this.#readInputs();
      this.#hasInputs = true;
      this.python = this.connect();
      this.python?.addEventListener("progress", () => this.update());
      await Promise.all(this.#kind.styles.map(useStyles));
      this.update();
      await this.python?.ready;
      await this.setup();
      await this.refresh();
      this.#loaded = true;
      this.state = this.#state === "loading" ? "ready" : this.#state;
    } catch (error) {
      this.#report(error);
    }
  }

  /** The address outranks the attributes: `?mating.seed=4` sets `seed` on the widget whose id is `mating`. */
  async #readInputs() {
    /** @type {Record<string, any>} */
    const values = {};
    for (const [key, input] of Object.entries(this.#kind.inputs)) {
      const name = attributeName(key);
      const [given, linked] = [this.getAttribute(name), parameters.get(`${this.id}.${name}`)];
      this.initial[key] = given === null ? input.value : await readInput(key, input, given);
      values[key] = linked === null ? this.initial[key] : await readInput(key, input, linked);
    }
    return values;
  }

  /** Take the inputs from the address again, after a link within the page has changed it. */
  async readAddress() {
    if (!this.#loading) return;
    await this.#loading;
    await this.attempt(async () => this.change(await this.#readInputs()));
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
      setParameter(`${this.id}.${attributeName(key)}`, text === toText(this.initial[key]) ? null : text);
    }
  }

  /** A refused value leaves a loaded widget working. Anything else stops it. @param {unknown} error */
  #report(error) {
    if (this.own?.claim(error)) return this.update();
    const refused = error instanceof InputError;
    const expected = refused || error instanceof PythonStopped;
    if (!expected) console.error(error);
    this.#problem = expected
      ? error.message
      : `Something went wrong: ${String(error).trim().split("\n").at(-1)}`;
    this.#refusal = refused ? error : undefined;
    if (!refused || !this.#loaded) {
      for (const stop of this.#repeats) stop();
      this.state = "error";
    }
    this.update();
  }

  /** A bad value would only be refused again, so it goes: from the address or, if it is not there, as an attribute. */
  #retry() {
    const [{ inputs }, key] = [this.#kind, this.#refusal?.key ?? ""];
    const suspects = this.#refusal ? (key in inputs ? [key] : Object.keys(inputs)).map(attributeName) : [];
    const linked = suspects.map((name) => `${this.id}.${name}`).filter((name) => parameters.has(name));
    for (const name of linked) setParameter(name, null);
    for (const name of linked.length ? [] : suspects) this.removeAttribute(name);
    this.#loading = this.#load();
  }

  async #toggleEditor() {
    this.#editor ??= import("./own-operator.js").then(({ OwnOperator }) =>
      new OwnOperator(this, this.#kind.operator).load(),
    );
    this.own = await this.#editor.catch(() => {
      throw new InputError("The editor did not load. Check the connection and reload the page.");
    });
    this.own.toggle();
  }

  #frame() {
    const { sources, operator } = this.#kind;
    const edit = html`<button class="quiet optional" data-ignores-fields data-once aria-expanded=${Boolean(this.own?.isOpen)}
      ?disabled=${!this.#loaded} @click=${() => this.attempt(() => this.#toggleEditor())}>${icon("edit")}<span>Edit the Python</span></button>`;
    const retry = button(this.#refusal ? "Use the defaults" : "Try again", () => this.#retry());
    return html`<div class="widget-head">
        <strong>${this.#heading}</strong>
        <button class="quiet optional" data-ignores-fields ?hidden=${!sources.length}
          @click=${() => showSource(this.python ?? widgetPython(), sources)}>${icon("code")}<span>Show the Python</span></button>
        ${operator ? edit : nothing}
        <button class="quiet optional"
          @click=${() => this.embed()}>${icon("embed")}<span>Embed</span></button>
      </div>
      <div class="widget-body">
        ${this.#problem ? html`<p class="notice" role="alert" ?data-refusal=${this.state !== "error"}>${this.#problem}${this.state === "error" ? retry : nothing}</p>` : nothing}
        ${this.own?.view()}
        ${this.#loaded ? this.view() : this.#hasInputs ? this.placeholder() : nothing}
        ${this.state === "loading" ? progressBar(this.python) : nothing}
      </div>`;
  }
}
