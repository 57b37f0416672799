/** The presets and settings that a recipe can name. */
import { html } from "../../../kit/index.js";

/** @param {{presets: string[], settings: import("../../../kit/controls.js").Setting[]}} outline */
export function reference({ presets, settings }) {
  const rows = settings.map(({ key, value, choices, low, high, help, used }) => {
    const range = choices.length ? choices.join("/") : low === null ? "" : `${low}..${high}`;
    return html`<tr class=${used ? "" : "muted"}><th scope="row"><code>${key}</code></th>
      <td>${String(value) || "none"}</td><td>${range.replaceAll("/", " / ")}</td><td>${help}</td></tr>`;
  });
  return html`<details class="optional">
    <summary>This world's presets and settings</summary>
    <p>Presets: ${presets.map((name) => html`<code>${name}</code> `)} Grey settings have no effect with the defaults.</p>
    <div class="scrolls listing" tabindex="0"><table>
      <thead><tr><th>Key</th><th>Default</th><th>Allowed</th><th>Meaning</th></tr></thead><tbody>${rows}</tbody>
    </table></div>
  </details>`;
}
