/**
 * An editor for Python, and what goes under it. It brings CodeMirror, so import it only once a reader asks for it.
 * Lines wrap, so that no code can sit out of sight to the right.
 */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Compartment, countColumn, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { keepOffline } from "../runtime/sandbox.js";
import { useStyles } from "../views/theme.js";

/**
 * @typedef {object} Editing
 * @property {string} label
 * @property {string} text
 * @property {import("../runtime/python.js").Fault} [fault] Its line is marked, and brought into view.
 * @property {(text: string) => void} [onInput] Without it, the code can only be read.
 * @property {() => void} [onRun] For Ctrl+Enter.
 */

keepOffline();
await useStyles("kit/styles/code-editor.css");

/** The classes of "Show the Python", which have a colour in each theme. */
const COLOURS = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "code-keyword" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.meta], class: "code-name" },
]);

/** @type {import("@codemirror/state").StateEffectType<number | null>} Where the faulty line starts. */
const markFault = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const start = effects.find((effect) => effect.is(markFault))?.value;
    if (start === undefined) return marks.map(changes);
    return Decoration.set(start === null ? [] : Decoration.line({ class: "faulty" }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** In columns. The rest of a wrapped line starts half a level further in than the line, so it looks like no block. */
const [HANG, DEEPEST_HANG] = [2, 18];
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) => {
  const marks = Array.from({ length: doc.lines }, (_, place) => {
    const { from, text } = doc.line(place + 1);
    const indent = countColumn(text, tabSize, text.length - text.trimStart().length);
    const style = `--hang: ${Math.min(indent + HANG, DEEPEST_HANG)}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(marks);
});

class CodeEditor extends HTMLElement {
  /** @type {Editing} */
  #editing = { label: "", text: "" };
  #options = new Compartment();
  /** @type {EditorView | undefined} */
  #view;

  /** @param {Editing} editing */
  set editing(editing) {
    const before = this.#editing;
    this.#editing = editing;
    if (!this.#view) return;
    // Other code gets a history of its own, so that Ctrl+Z never brings one file's text into another.
    const isReplaced = editing.text !== this.#view.state.doc.toString();
    if (isReplaced) this.#view.setState(this.#state());
    else if (before.label !== editing.label || !before.onInput !== !editing.onInput)
      this.#view.dispatch({ effects: this.#options.reconfigure(this.#optional()) });
    if (isReplaced || before.fault !== editing.fault) this.#showFault(this.#view);
  }

  connectedCallback() {
    if (this.#view) return;
    this.#view = new EditorView({ state: this.#state(), parent: this });
    const hint = Object.assign(document.createElement("small"), { ariaHidden: "true" });
    this.appendChild(hint).textContent = "Esc, then Tab, leaves the editor";
    this.#showFault(this.#view);
  }

  disconnectedCallback() {
    this.#view?.destroy();
    this.#view = undefined;
    this.replaceChildren();
  }

  #optional() {
    const { label, onInput } = this.#editing;
    const keys = "Tab indents. Press Escape and then Tab to leave.";
    const described = { "aria-label": label, tabindex: "0", ...(onInput && { "aria-description": keys }) };
    return [
      EditorView.contentAttributes.of(described),
      onInput ? keymap.of([indentWithTab]) : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
    ];
  }

  #state() {
    const run = () => {
      this.#editing.onRun?.();
      return true;
    };
    const extensions = [
      this.#options.of(this.#optional()),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      [pythonLanguage, language.indentUnit.of("    "), language.indentOnInput(), language.bracketMatching()],
      [language.syntaxHighlighting(COLOURS), highlightSpecialChars(), faultyLine],
      [lineNumbers(), history(), EditorView.lineWrapping, hangingIndents],
      // A dropped file is for the page to open, and CodeMirror would paste it in as well.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files") }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.#editing.onInput?.(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc: this.#editing.text, extensions });
  }

  /** @param {EditorView} view */
  #showFault(view) {
    const [{ doc }, line] = [view.state, this.#editing.fault?.line];
    const start = line ? doc.line(Math.max(1, Math.min(line, doc.lines))).from : null;
    view.dispatch({ effects: markFault.of(start) });
    if (start === null) return;
    // CodeMirror's own way would scroll the page too.
    view.requestMeasure({
      read: () => view.lineBlockAt(Math.min(start, view.state.doc.length)).top,
      write: (top) => view.scrollDOM.scrollTo({ top: top - view.scrollDOM.clientHeight / 2 }),
    });
  }
}
customElements.define("ui-code-editor", CodeEditor);

/** @param {Editing} editing */
export const codeEditor = (editing) => html`<ui-code-editor .editing=${editing}></ui-code-editor>`;

/** @param {import("../runtime/python.js").Fault | undefined} fault */
export function faultNotice(fault) {
  if (!fault) return nothing;
  const { line, cause } = fault;
  return html`<p class="notice code-fault" role="alert">${line ? `Line ${line}: ` : ""}${cause}</p>`;
}

/**
 * What the code has printed, and a word if it has not returned.
 * @param {Pick<import("../runtime/sandbox.js").Sandbox, "printed" | "isSlow" | "place"> | undefined} sandbox
 */
export function codeOutput(sandbox) {
  if (!sandbox) return nothing;
  const { printed, isSlow, place } = sandbox;
  /** It follows the newest line, unless the reader is in it. @param {Element | undefined} box */
  const follow = (box) => {
    if (box && !box.matches(":hover, :focus")) queueMicrotask(() => box.scrollTo({ top: box.scrollHeight }));
  };
  const slow = html`<p class="code-warning"><span role="status">The code has not returned for a few seconds. If it is stuck, press Stop.</span>
    ${place ? `It is on line ${place.line}.` : nothing}</p>`;
  return html`${isSlow ? slow : nothing}
    ${printed ? html`<pre class="code-printed" role="log" aria-live="off" tabindex="0" aria-label="What the code printed" ${ref(follow)}>${printed}</pre>` : nothing}`;
}
