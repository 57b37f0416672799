/** The site's colours for canvas painters, and the switch between light and dark. */

/** @typedef {[number, number, number]} Rgb */

const SPECIES_COLOURS = 10;
const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, Rgb>} */
const resolved = new Map();

/** Fires "change" when the colours have changed and canvases need repainting. */
export const theme = new EventTarget();
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function announce() {
  resolved.clear();
  theme.dispatchEvent(new Event("change"));
}
systemDark.addEventListener("change", announce);

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

/** @param {"light" | "dark"} name */
export function setTheme(name) {
  root.dataset.theme = name;
  announce();
}

/** @param {string | Rgb} value A name from kit/styles/palette.css without its dashes, or channels. */
function channels(value) {
  if (typeof value !== "string") return value;
  let rgb = resolved.get(value);
  if (!rgb) {
    // Only a real property resolves light-dark(), so the colour is read off an element.
    const probe = root.appendChild(document.createElement("i"));
    probe.style.color = `var(--${value})`;
    rgb = /** @type {Rgb} */ (
      getComputedStyle(probe)
        .color.match(/[\d.]+/g)
        ?.map(Number)
    );
    probe.remove();
    resolved.set(value, rgb);
  }
  return rgb;
}

/** A colour for fillStyle or strokeStyle: `colour("food", 0.5)`. @param {string | Rgb} value */
export function colour(value, alpha = 1) {
  const [red, green, blue] = channels(value);
  return `rgba(${red}, ${green}, ${blue}, ${alpha})`;
}

/**
 * The colour that lies `share` of the way from one to another, for `colour` or another `mix`.
 * @param {string | Rgb} from @param {string | Rgb} to @param {number} share
 */
export function mix(from, to, share) {
  const [start, end] = [channels(from), channels(to)];
  const part = Math.min(1, Math.max(0, share));
  return /** @type {Rgb} */ (start.map((value, i) => Math.round(value + (end[i] - value) * part)));
}

/** The name of a species' colour. @param {number} id */
export const speciesColour = (id) => `species-${id % SPECIES_COLOURS}`;

/** The colours of the diets 0, 0.5 and 1 in the wild. */
export const DIETS = ["species-0", "species-3", "species-5"];

/** A canvas font in the site's sans-serif. */
export const font = (pixels = 12, weight = 400) => `${weight} ${pixels}px Inter, system-ui, sans-serif`;

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Add a style sheet to the page, once. @param {string} name Its path below site/. */
export function useStyles(name) {
  if (!sheets.has(name)) {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(`../${name}`, import.meta.url).href;
    const settled = new Promise((resolve) => {
      link.onload = link.onerror = resolve;
    });
    sheets.set(name, settled);
    document.head.append(link);
  }
  return sheets.get(name);
}
