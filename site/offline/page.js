/** A page's part in working offline: it starts service-worker.js, and offers a newer release. */
import { html, nothing, render } from "lit-html";
import { useStyles } from "../views/theme.js";

const ASSETS = new URL("../", import.meta.url).href;
const QUIET_SECONDS = 2;
let offered = "";

/** The service worker keeps this release's files for as long as a page holds this lock. */
function holdRelease() {
  const left = new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  navigator.locks.request(ASSETS, { mode: "shared" }, () => left).catch(() => {});
}

/** Wait until the figures in view have loaded, so that they have the connection to themselves. */
async function figuresLoaded() {
  /** @param {Element} figure */
  const inView = (figure) => {
    const { top, bottom } = figure.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  for (let quiet = 0; quiet < QUIET_SECONDS; ) {
    await new Promise((wake) => setTimeout(wake, 1000));
    const loading = document.querySelectorAll('[data-state="loading"], :not(:defined, [data-state])');
    quiet = [...loading].some(inView) ? 0 : quiet + 1;
  }
}

/** @param {string} kept The assets' folder of the release that the service worker has whole. */
async function show(kept) {
  document.querySelector("#kept-offline")?.removeAttribute("hidden");
  if (kept === ASSETS || kept === offered) return;
  offered = kept;
  await useStyles("offline/styles.css");
  const place = /** @type {HTMLElement} */ (document.querySelector("#new-release"));
  const offer = html`<section aria-label="New version">
    A new version of Evolarium is ready.
    <button class="primary" @click=${() => location.reload()}>Reload</button>
    <button class="quiet" @click=${() => render(nothing, place)}>Not now</button>
  </section>`;
  render(offer, place);
}

/** @param {ServiceWorkerContainer} workers */
async function keepSite(workers) {
  workers.onmessage = ({ data }) => show(data);
  workers.oncontrollerchange = () => workers.controller?.postMessage("which release?");
  await figuresLoaded();
  const { root } = document.body.dataset;
  // Only now, since a browser that sees a manifest fetches its icons too.
  const manifest = { rel: "manifest", href: `${root}manifest.webmanifest` };
  document.head.append(Object.assign(document.createElement("link"), manifest));
  // It is refused where storage is blocked, and the site then works as it does online.
  workers.register(`${root}service-worker.js`).catch(() => {});
  const registration = await workers.ready;
  const check = async () => {
    if (document.hidden) return;
    await registration.update().catch(() => {});
    if (!registration.installing) registration.active?.postMessage("which release?");
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  check();
}

// Plain HTTP has no service workers, and a sandboxed frame throws if it asks for them.
if (origin !== "null" && navigator.serviceWorker && navigator.locks) {
  holdRelease();
  addEventListener("pageshow", ({ persisted }) => persisted && holdRelease());
  if (parent === window && document.body.dataset.page !== "embed") keepSite(navigator.serviceWorker);
}
