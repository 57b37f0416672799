/** The dialog in which two genomes are typed, pasted or imported. Python reads them. */

import { live } from "lit-html/directives/live.js";
import { pointAt } from "../../../kit/address.js";
import { openDialog } from "../../../kit/dialogs.js";
import { fileButton } from "../../../kit/files.js";
import { button, html, nothing } from "../../../kit/index.js";
import { InputError } from "../../../runtime/python.js";

const MOST_FILE_BYTES = 2_000_000;

/** @type {WeakMap<object, string[]>} What was typed and not used, by figure, so that closing the dialog loses nothing. */
const unused = new WeakMap();

/** @param {import("./pair.js").Pair} figure */
export function typeGenomes(figure) {
  const { fill, close } = openDialog("Type two genomes");
  /** @type {string[]} */
  let texts = unused.get(figure) ?? figure.result.texts;
  let problem = "";

  /** @param {string[]} newTexts */
  const write = (newTexts) => {
    texts = newTexts;
    unused.set(figure, texts);
  };
  /** @param {() => Promise<unknown>} task */
  const attempt = async (task) => {
    problem = await task().then(
      () => "",
      ({ message }) => message,
    );
    show();
  };
  /** @param {Record<string, unknown>} [keywords] @returns {Promise<string[]>} */
  const tidied = (keywords) => figure.call("chapters.neat.parents.tidied", { texts, ...keywords });
  const use = async () => {
    const [genomeA, genomeB] = await tidied();
    await figure.change({ genomeA, genomeB, edits: [] });
    pointAt(figure.id);
    unused.delete(figure);
    close();
  };
  /** @param {number} who @param {File} file */
  const read = async (who, file) => {
    if (file.size > MOST_FILE_BYTES) throw new InputError(`${file.name} is over 2 MB, the limit.`);
    const text = await file.text();
    if (/[\0\ufffd]/.test(text))
      throw new InputError(
        `${file.name} is not text. Import a list of genes, or a champion exported as JSON.`,
      );
    write(texts.with(who, await figure.call("chapters.neat.parents.imported", { text })));
  };
  /** @param {string} text @param {number} who */
  const box = (text, who) => {
    const name = `Genome ${"AB"[who]}`;
    /** @param {{target: HTMLTextAreaElement}} event */
    const type = ({ target }) => write(texts.with(who, target.value));
    return html`<div class="stack" role="group" aria-label=${name}>
      <div class="row"><b>${name}</b><span class="end">${fileButton("Import a file", (file) => attempt(() => read(who, file)))}</span></div>
      <textarea rows="10" aria-label=${name} spellcheck="false" autocapitalize="off" autocorrect="off" .value=${live(text)} @input=${type}></textarea>
    </div>`;
  };

  function show() {
    fill(html`<p class="typing-help">A gene to a line: its number, its two nodes, its weight, and <code>off</code> if it is disabled, as in
        <code>2: y -> out -0.5 off</code>. Name nodes as you like. A file may hold such lines, or be a champion exported as JSON.</p>
      <div class="columns typing">${texts.map(box)}</div>
      <div class="stack typing-actions">
        ${problem ? html`<p class="notice" role="alert">${problem}</p>` : nothing}
        <div class="row">
          ${button("Use these", () => attempt(use), { primary: true })}
          ${button("Renumber", () => attempt(async () => write(await tidied({ renumber: true }))))}
          <span class="help">The page’s address and Embed then hold them. Empty both for the paper’s figure 4.</span>
        </div>
      </div>`);
  }
  show();
}
