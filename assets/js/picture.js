// Paints the table as it was left, at once on a return visit, while Python starts.
// Python marks a table that may be kept with data-keep: the fragments that lead back to it.
import { fragment, mark, site } from "./site.js";

const KEY = "sobremesa.picture";
const SVG = "http://www.w3.org/2000/svg";
const QUIET_MS = 1000;
const screen = document.getElementById("screen");
let shown;

/** A picture is only right for the styles, language and window that it was taken with. */
function conditions() {
  const root = document.documentElement;
  return [site.version, root.lang, innerWidth, innerHeight, getComputedStyle(root).fontSize].join();
}

function stored() {
  try {
    const { version, pictures } = JSON.parse(localStorage.getItem(KEY));
    return version === 1 ? pictures.filter(({ taken }) => taken === conditions()) : [];
  } catch {
    return [];
  }
}

function describe(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
  const attributes = [...node.attributes].map(({ name, value }) => [name, value]);
  return [node.localName, attributes, [...node.childNodes].map(describe)];
}

function rebuild(description, inSvg = false) {
  if (typeof description === "string") return description;
  const [tag, attributes, children] = description;
  const svg = inSvg || tag === "svg";
  const element = svg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of attributes) {
    if (name === "style") element.style.cssText = value; // The policy forbids the attribute.
    else element.setAttribute(name, value);
  }
  element.append(...children.map((child) => rebuild(child, svg)));
  return element;
}

const isStyled = (game) => document.querySelector(`link[href*="${site.games[game].styles}"]`);

let keptTable;
let keptFragments = [];

/** Stores the table on screen. One that may no longer be kept takes its picture with it. */
function take() {
  const table = document.getElementById("table");
  if (table !== keptTable) keptFragments = [];
  keptTable = table;
  if (!table?.dataset.keep && !keptFragments.length) return;
  const fragments = table.dataset.keep?.split(" ") ?? keptFragments;
  const pictures = stored().filter((old) => !old.fragments.some((f) => fragments.includes(f)));
  if (table.dataset.keep) {
    const body = document.body.className;
    const games = Object.keys(site.games).filter(isStyled);
    pictures.unshift({ fragments, taken: conditions(), body, games, screen: describe(screen) });
  }
  keptFragments = table.dataset.keep ? fragments : [];
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: 1, pictures: pictures.slice(0, 2) }));
  } catch {
    // Storage is full or blocked, and the next visit shows the progress bar instead.
  }
}

export function keepPictures() {
  const whenIdle = globalThis.requestIdleCallback ?? setTimeout;
  const observer = new MutationObserver(() => {
    observer.disconnect(); // One picture covers a whole run of changes.
    setTimeout(() => whenIdle(() => (take(), watch())), QUIET_MS);
  });
  const changes = { subtree: true, childList: true, attributes: true };
  const watch = () => observer.observe(screen, changes);
  watch();
  document.addEventListener("visibilitychange", () => document.hidden && take());
  addEventListener("pagehide", take);
}

export function dropPicture() {
  shown?.remove();
  shown = undefined;
}

/**
 * Shows the picture that this fragment leads to, if there is one. It lives in a closed shadow root,
 * so nothing that looks for the real table's ids and cards can find it.
 */
export function showPicture() {
  dropPicture();
  const picture = stored().find(({ fragments }) => fragments.includes(fragment()));
  if (!picture) return;
  const host = Object.assign(document.createElement("div"), { id: "picture", inert: true });
  const root = host.attachShadow({ mode: "closed" });
  // In the page's own stylesheet, this rule would slow the styling of every element.
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(
    "*, ::before, ::after { animation: none !important } .air { display: none }",
  );
  const body = Object.assign(document.createElement("body"), { className: picture.body });
  try {
    body.append(rebuild(picture.screen));
  } catch {
    return; // A damaged picture is not worth a word.
  }
  // It has no late courts, like the table that follows it, since drawing them holds Python up.
  const packs = Object.keys(site.art).filter((pack) => body.querySelector(`.${pack}`));
  const sheets = [site.styles, ...picture.games.map((game) => site.games[game].styles)];
  const loading = [...sheets, ...packs.map((pack) => site.art[pack])].map((href) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    root.append(link);
    return new Promise((onload) => Object.assign(link, { onload }));
  });
  Promise.all(loading).then(() => {
    root.append(body);
    host.className = "painted";
    if (host.isConnected) mark("picture");
  });
  document.getElementById("loading").before(host);
  shown = host;
}
