/** The dialogs for a creature's link, a friend's link, and a video. */
import { linkBox, openDialog } from "../../../kit/dialogs.js";
import { button, field, html } from "../../../kit/index.js";
import { Video } from "../../../kit/video.js";

/** What a link to this page has after its address. The Lab reads the same. */
export const LINK_START = "#individual=";

/** @param {string} text */
export const linkTo = (text) =>
  new URL(`${document.body.dataset.root}draw/${LINK_START}${text}`, location.href).href;

/** @param {import("../creature.js").default} figure */
export async function showLink(figure) {
  let text = await figure.linkText();
  const { fill } = openDialog("Share this creature");
  /** @param {string} name */
  const rename = async (name) => {
    text = await figure.linkText(name);
    await figure.rename(name);
    show();
  };
  function show(outcome = "") {
    fill(html`<div class="draw-name">${field({ label: "Its name", value: figure.creature.name, onChange: rename })}</div>
      <p class="muted">The link holds its body, its ground and its brain. Whoever opens it sees it move, and can race it.</p>
      ${linkBox(linkTo(text), show)}<p role="status">${outcome}</p>`);
  }
  show();
}

/** @param {string} link The last one. @param {(link: string) => Promise<unknown>} race It rejects for a link that cannot be raced. */
export function askForRival(link, race) {
  const { fill, close } = openDialog("Race a friend’s creature");
  let problem = "";
  const start = () =>
    race(link).then(close, ({ message }) => {
      problem = sentence(message);
      show();
    });
  /** @param {{target: HTMLTextAreaElement}} event */
  const keep = ({ target }) => {
    link = target.value;
  };
  function show() {
    fill(html`<textarea rows="4" aria-label="Their link" placeholder="Paste their link here" .value=${link} @input=${keep}></textarea>
      <div class="row">${button("Start the race", start, { primary: true, once: true })}</div>
      <p class="problem" role="alert">${problem}</p>`);
  }
  show();
}

/** @param {import("../../../views/player.js").Replay} replay @param {number} speed @param {string} name */
export async function recordVideo(replay, speed, name) {
  const video = new Video();
  const { fill, close } = openDialog(Video.title, video.cancel);
  fill(video.view());
  await video.save(replay, speed, name, () => fill(video.view())).finally(close);
}

/** Python's refusals are clauses. @param {string} message */
export const sentence = (message) =>
  `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
