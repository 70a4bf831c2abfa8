// Shows what it can without Python, and starts Python.
import { audioDevice } from "./audio.js";
import { stayAwake } from "./awake.js";
import * as download from "./download.js";
import { hasJustAppeared, isSecondHalf } from "./double-tap.js";
import { edit, find } from "./edits.js";
import { fail, withdrawSlow } from "./failure.js";
import { fetchRest, prepareNextStart, startPython } from "./interpreter.js";
import { chosenLanguage, translate } from "./language.js";
import { placeNotice } from "./notices.js";
import { dropPicture, keepPictures, showPicture } from "./picture.js";
import { fragment, mark, once, reached, site } from "./site.js";
import { dropSnapshot } from "./snapshot.js";
import { isTouching, quickenTaps } from "./touch.js";
import { askName, dropPrimer, nameGiven, showPrimer } from "./waiting.js";

const TOO_LONG_MS = 45_000;
const SLOW_LINK_MS = 1000;
const LOBBY_QUIET_MS = 3000;
const loading = document.getElementById("loading");
const lobbyProgress = document.getElementById("lobby-progress");
const ignore = () => {};
const games = Object.keys(site.games);

const catalogue = once((language) => download.json(site.catalogues[language]));
const stylesheet = once((path) => download.stylesheet(path));
const script = once((name) => download.script(site.scripts[name]));

const archivesHere = {};
const archive = once(async (name) => {
  archivesHere[name] = await download.unpacked(site.archives[name]);
  return archivesHere[name];
});

const mastersOf = (game) => ["master", `master-${game}`].filter((name) => name in site.archives);

/** Lists the archives that a module may be in, each after those that it builds on. */
function archivesFor(module) {
  if (site.modules.spare.includes(module)) return ["spare"];
  if (site.modules.online.includes(module)) return [...games, "rest", "online"];
  if (site.modules.rest.includes(module)) return [...games, "rest"];
  const [, folder, game] = module.split(".");
  const master = mastersOf(game).find((name) => site.modules[name].includes(module));
  if (master) return [master];
  return folder === "games" && games.includes(game) ? [game, ...games, "rest"] : [];
}

/** A page whose own stylesheet failed still runs its scripts. */
async function sharedStyles() {
  const link = document.querySelector("link[rel=stylesheet]");
  if (!download.isWhole(link)) await download.stylesheet(site.styles, (again) => link.after(again));
}

let onPlayable;
const playable = new Promise((resolve) => (onPlayable = resolve));

/** A pack's courts may be heavy, and then wait for the table, which is playable without them. */
async function art(pack) {
  await stylesheet(site.art[pack]);
  const courts = site.art[`${pack}-courts`];
  if (courts) playable.then(() => stylesheet(courts)).catch(ignore);
}

const styleGame = (game) => stylesheet(site.games[game].styles);
const dressGame = (game) => Promise.all([styleGame(game), art(site.games[game].pack)]);

const gameInFragment = () => games.find((game) => game === fragment().match(/^(?:\w+=)?(\w+)/)?.[1]);

/** Fetches what the fragment leads to, alongside Python. Python asks again, and reports. */
function fetchEarly() {
  // On a return visit the snapshot holds the games' code.
  const fetchGame = (game) => navigator.serviceWorker?.controller || archive(game);
  const game = gameInFragment();
  if (game) Promise.allSettled([dressGame(game), fetchGame(game)]);
  if (/^(host|join)=/.test(fragment())) {
    const rest = [archive("rest"), archive("online"), script("mqtt"), script("ristretto")];
    Promise.allSettled([...games.map(fetchGame), ...games.map(styleGame), ...rest]);
  }
}

/** On a slow link there is time to learn the game. On a quick one, drawing it would only delay it. */
function explainGame() {
  const game = gameInFragment();
  if (game && download.areUnderWay() && !reached.has("screen") && !reached.has("picture")) {
    showPrimer(game, site.games[game].pack);
  }
}

function report(error, record) {
  const details = String(error);
  if (details.includes("DownloadError")) fail("download", details, record);
  else if (error.name === "CompileError") fail("unsupported", details);
  else {
    dropSnapshot(); // In case that is at fault, a retry starts from scratch.
    fail("crash", details, record);
  }
}

function supported() {
  return typeof WebAssembly === "object" && typeof DecompressionStream === "function";
}

/** Fetches everything that was held back so that the first table could come sooner. */
const settle = once(async () => {
  // A table may ask for any of these later, and by then the network may be gone.
  await Promise.allSettled([...[...games, "rest"].map(archive), ...games.map(styleGame)]);
  await Promise.allSettled([fetchRest(), archive("spare")]);
  try {
    const { goOffline } = await import("./offline.js");
    if (navigator.serviceWorker && (await goOffline())) await prepareNextStart();
    mark("settled");
  } catch (error) {
    console.warn("Could not store the game on this device:", error);
  }
});

function followFragment() {
  document.getElementById("lobby").hidden = fragment() !== "";
  if (reached.has("screen")) return;
  loading.hidden = fragment() === "";
  lobbyProgress.hidden = false;
  showPicture();
  askName(fragment().startsWith("join="));
  dropPrimer();
  setTimeout(explainGame, SLOW_LINK_MS);
  if (supported()) fetchEarly();
}

let patience;

/** However the start goes wrong, the wait has an end. */
function renewPatience() {
  clearTimeout(patience);
  if (reached.has("screen")) return;
  patience = setTimeout(fail, TOO_LONG_MS, "slow", "Python did not start");
}

function screenShown() {
  if (reached.has("screen")) return;
  mark("screen");
  renewPatience();
  withdrawSlow();
  dropPicture();
  dropPrimer();
  keepPictures();
  loading.hidden = lobbyProgress.hidden = true;
  setTimeout(settle, LOBBY_QUIET_MS);
}

function markPlayable() {
  mark("playable");
  onPlayable();
  setTimeout(settle);
}

/** Reports an exception that left Python through a callback, or the end of Python itself. */
function onUncaught({ error, reason = error }) {
  if (reason?.name === "PythonError" || reason?.pyodide_fatal_error) report(reason);
}

// ui/browser/loader.py and lobby.js call these.
globalThis.sobremesa = {
  language: chosenLanguage,
  catalogue,
  translate,
  art,
  games,
  dressGame,
  styleGames: () => Promise.all(games.map(styleGame)),
  archive,
  archivesFor,
  mastersOf,
  archiveIfHere: (name) => archivesHere[name],
  packedArchiveNow: (name) => download.bytesNow(site.archives[name]),
  damagedArchive: (name) => download.failureOf(site.archives[name], new Error("damaged")),
  script,
  nameGiven,
  edit,
  find,
  quickenTaps,
  isTouching,
  isSecondHalf,
  hasJustAppeared,
  placeNotice,
  audioDevice,
  stayAwake,
  screenShown,
  playable: markPlayable,
  reached,
  crashed: report,
  updateNow: () => import("./offline.js").then(({ updateNow }) => updateNow()),
};

const started =
  supported() && Promise.all([startPython(), catalogue(chosenLanguage()), sharedStyles()]);
document.getElementById("stuck").remove();
translate(chosenLanguage());
followFragment();
addEventListener("hashchange", followFragment);
addEventListener("error", onUncaught);
addEventListener("unhandledrejection", onUncaught);
if (started) {
  started.catch(report);
  download.downloads.addEventListener("progress", renewPatience);
  renewPatience();
} else {
  fail("unsupported", "No WebAssembly, or no DecompressionStream");
}
