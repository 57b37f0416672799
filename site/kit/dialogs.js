/** The two dialogs that every widget has: its Python, and the snippet that embeds it. */
import { html, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { counted, icon } from "../views/text.js";
import { button, field } from "./controls.js";

/** Open a modal dialog, and return the functions that fill and close it. @param {string} title @param {() => unknown} [onClose] */
export function openDialog(title, onClose) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  dialog.onclose = () => {
    dialog.remove();
    onClose?.();
  };
  /** @param {unknown} content */
  const fill = (content) =>
    render(
      html`<header>
          <h2>${title}</h2>
          <button class="quiet" aria-label="Close" @click=${() => dialog.close()}>${icon("close")}</button>
        </header>
        <div class="stack">${content}</div>`,
      dialog,
    );
  fill("Loading…");
  dialog.showModal();
  return { fill, close: () => dialog.close() };
}

/** A link, with a button that copies it. @param {string} link @param {(outcome: string) => unknown} say */
export function linkBox(link, say) {
  const copy = () =>
    Promise.resolve(navigator.clipboard)
      .then((clipboard) => clipboard.writeText(link))
      .then(
        () => say("Copied."),
        () => say("The browser did not allow that. Select the link and copy it."),
      );
  return html`<textarea readonly rows="5" aria-label="Link" .value=${link} @focus=${(/** @type {any} */ { target }) => target.select()}></textarea>
    <div class="row">${button("Copy", copy, { primary: true })}<span class="muted">${counted(link.length, "character")}</span></div>`;
}

/** @typedef {{name: string, file: string, line: number, spans: [string, string][]}} Listing */

/** @param {import("../runtime/python.js").Python} python @param {string[]} names */
export async function showSource(python, names) {
  const { fill } = openDialog("The Python that this figure runs");
  /** @param {Listing} listing */
  const section = ({ name, file, line, spans }) => {
    const code = spans.map(([kind, text]) => (kind ? html`<span class="code-${kind}">${text}</span>` : text));
    return html`<section>
      <h4>${name} <span class="unit">${file}, line ${line}</span></h4>
      <pre tabindex="0"><code>${code}</code></pre>
    </section>`;
  };
  try {
    fill((await python.call("source.listings", { names })).map(section));
  } catch (error) {
    fill(html`<p class="notice" role="alert">${/** @type {Error} */ (error).message}</p>`);
  }
}

/** Sets the frame's height from the messages of embed/embed.js. Without it the frame keeps its first height. */
const RESIZER = `<script>{
  const frame = document.currentScript.previousElementSibling;
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data.evolariumHeight) frame.height = data.evolariumHeight;
  });
}</script>`;

/** A server may refuse a longer address. Inputs then go after `#`, which it is never sent. */
const LONGEST_QUERY = 1000;

/** How tall it would be in a typical blog. @param {HTMLElement} widget */
function heightInColumn(widget) {
  // An animation leaves the attribute `style` alone, which may be one of its inputs.
  const narrowed = widget.animate({ width: ["680px", "680px"] }, 1);
  const { offsetHeight } = widget;
  narrowed.cancel();
  return offsetHeight;
}

/** @param {HTMLElement} widget @param {string} title @param {Record<string, string>} attributes */
export function showEmbed(widget, title, attributes) {
  const { fill } = openDialog("Embed this figure");
  /** @param {boolean} hidden @param {string} status */
  function show(hidden, status = "") {
    const url = new URL(`${document.body.dataset.root}embed/`, location.href);
    const inputs = String(new URLSearchParams(attributes));
    const isLong = inputs.length > LONGEST_QUERY;
    url.hash = isLong ? inputs : "";
    url.search = String(
      new URLSearchParams({
        widget: widget.localName,
        ...(!isLong && attributes),
        ...(hidden && { "hide-controls": "" }),
      }),
    );
    const frame = Object.assign(document.createElement("iframe"), {
      src: url.href,
      title,
      height: heightInColumn(widget),
    });
    frame.style.cssText = "width: 100%; border: 0";
    const snippet = `${frame.outerHTML}\n${RESIZER}`;
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(snippet);
        show(hidden, "Copied.");
      } catch {
        show(hidden, "The browser did not allow that. Select the text and copy it.");
      }
    };
    fill(html`<p class="muted">Paste this into any page. The figure opens with the settings that it has now.</p>
      <textarea readonly rows="10" aria-label="HTML to paste" .value=${live(snippet)}></textarea>
      <div class="fields">${field({ label: "Hide the controls", value: hidden, onChange: show })}</div>
      <div class="row">
        ${button("Copy", copy, { primary: true })}
        <a class="button" href=${url.href} target="_blank">Open it alone</a>
        <span role="status">${status}</span>
      </div>`);
  }
  show(widget.hasAttribute("hide-controls"));
}
