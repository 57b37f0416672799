/** The dialogs through which things leave the Lab: links, files and videos. */

import { linkBox } from "../../kit/dialogs.js";
import { button, download, html } from "../../kit/index.js";
import { Video } from "../../kit/video.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab @param {string} extension @param {(session: Lab["session"]) => Promise<Blob>} make */
const save = (lab, extension, make) =>
  lab.attempt(async () => download(await make(lab.session), lab.info.name, extension));

/** @param {Lab} lab */
export const exportButton = (lab) =>
  button("Export the run", () => save(lab, "evo", (session) => session.file()), { once: true });

/** A run's file records a formula. @param {import("../../runtime/engine/own-code.js").CodeFile} file */
const codeButton = ({ kind, name, text }) =>
  kind === "formula"
    ? ""
    : button(`Save ${name}`, () => download(new Blob([text]), name.replace(/\.py$/, ""), "py"));

/** @param {Lab} lab */
export function showExports(lab) {
  /** @param {string} title @param {string} extension @param {string} help @param {Parameters<typeof save>[2]} make */
  const offer = (title, extension, help, make) =>
    html`<button class="lab-world" data-once @click=${() => save(lab, extension, make)}>
      <b>${title} <code>.${extension}</code></b><span>${help}</span>
    </button>`;
  const view = () => html`<div class="lab-worlds">
      ${offer("The whole run", "evo", "To import here, or to continue with “evolarium resume”.", (session) => session.file())}
      ${offer("History", "csv", "A row for each generation, for a spreadsheet.", (session) => session.csv())}
      ${offer("Champion as JSON", "json", "Its network, genes and scores as data.", (session) => session.exportChampion("json"))}
      ${offer("Champion as Python", "py", "Its brain as a module that needs only math.", (session) => session.exportChampion("python"))}
    </div>
    <p class="help">Each chart has a PNG button under Charts, and each individual a Video button.</p>`;
  lab.show({ title: "Export", view });
}

/** @param {Lab} lab @param {string} title @param {string} fragment @param {unknown} about */
export function showLink(lab, title, fragment, about) {
  const link = `${location.origin}${location.pathname}#${fragment}`;
  lab.show({ title, view: () => [about, linkBox(link, (text) => lab.say(text))] });
}

/** @param {Lab} lab */
export async function showLinkToRun(lab) {
  await lab.settled();
  if (lab.session.code) {
    const view =
      () => html`<p>This run has code of its own, which no link to the Lab can hold. Send the run’s file and the code’s.</p>
      <div class="row">${exportButton(lab)}${lab.session.code?.files.map(codeButton)}</div>`;
    return lab.show({ title: "Share this run", view });
  }
  const { fragment, caveat } = await lab.session.link();
  const exact = html`<p>It holds the world, the seed, the settings and their changes. Whoever opens it sees this very run evolve again.</p>`;
  showLink(
    lab,
    "Share this run",
    fragment,
    caveat ? html`<p class="notice lab-note">${caveat}${exportButton(lab)}</p>` : exact,
  );
}

/** Whether the person will give up a run that storage has not taken. @param {Lab} lab @returns {Promise<boolean>} */
export function askToDiscard(lab) {
  return new Promise((answer) => {
    const leave = () => {
      answer(true);
      lab.show();
    };
    const view = () => html`<p>${lab.session.saveError}</p>
      <div class="row">${exportButton(lab)}${button("Stay", () => lab.show())}${button("Leave it", leave)}</div>`;
    lab.show({ title: "Leave this run?", view, onClose: () => answer(false) });
  });
}

/** @param {Lab} lab @param {import("../focus.js").Subject} subject @param {number} speed */
export async function recordVideo(lab, { title, replay }, speed) {
  const video = new Video();
  const dialog = { title: Video.title, view: video.view, onClose: video.cancel };
  lab.show(dialog);
  try {
    await video.save(replay, speed, `${lab.info.name} ${title}`, lab.update);
  } finally {
    if (lab.dialog === dialog) lab.show();
  }
}
