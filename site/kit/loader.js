/** Finds `evo-...` tags and imports their modules: evo-neat-mating is chapters/neat/mating.js. */
import { html, render } from "lit-html";

const TAG = /^evo(-[a-z0-9]+)+$/;
/** @type {Record<string, string>} The tags that are not named after a chapter. */
const MODULES = {
  "evo-run": "kit/run",
  "evo-embed": "embed/embed",
  "evo-lab-page": "lab/page",
  "evo-own-editor": "chapters/code/editor",
};

/** Define the element that `tag` names, from the default export of its module. @param {string} tag */
export async function define(tag) {
  if (!TAG.test(tag)) throw new Error(`${tag} is not the name of a widget`);
  const path = MODULES[tag] ?? `chapters/${tag.slice("evo-".length).replace("-", "/")}`;
  const module = await import(`../${path}.js`);
  if (!customElements.get(tag)) customElements.define(tag, module.default);
  return module.default;
}

/** @param {HTMLElement} element @param {unknown} error */
function showFailure(element, error) {
  console.error(error);
  element.dataset.state = "error";
  // A browser remembers a failed import, so only a reload can try again.
  const reload = html`<button @click=${() => location.reload()}>Reload the page</button>`;
  render(html`<p class="notice" role="alert">This figure did not load. ${reload}</p>`, element);
}

/** Load the widgets that are on the page, and those that are added later. */
export function loadWidgets() {
  const seen = new WeakSet();
  /** @type {Promise<unknown> | undefined} The others wait for the first, which should move before they start Python. */
  let first;
  const scan = () => {
    for (const element of document.querySelectorAll(":not(:defined)")) {
      if (seen.has(element) || !TAG.test(element.localName)) continue;
      seen.add(element);
      const defined = Promise.resolve(first)
        .then(() => define(element.localName))
        .catch((error) => showFailure(/** @type {HTMLElement} */ (element), error));
      first ??= defined;
    }
  };
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) scan();
  }).observe(document.body, { childList: true, subtree: true });
  scan();
}
