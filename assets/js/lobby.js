// The lobby's choices. It is plain HTML so that it answers before Python arrives.
import { translate } from "./language.js";
import { fragment } from "./site.js";

const form = document.getElementById("lobby-form");
const language = document.getElementById("lobby-language");
const all = (selector) => [...document.querySelectorAll(`#lobby ${selector}`)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function read(key) {
  try {
    const stored = JSON.parse(localStorage.getItem(key));
    return stored?.constructor === Object ? stored : {};
  } catch {
    return {};
  }
}

function write(key, changes) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, ...read(key), ...changes }));
  } catch {
    // Storage is full or blocked: the choice still holds for this visit.
  }
}

// {game, level, played, and for each game {players, rules}}
const chosen = read("sobremesa.lobby");

function remember(changes) {
  Object.assign(chosen, changes);
  write("sobremesa.lobby", changes);
}

/** Checks the wanted radio button if it is on offer, or else the usual one. */
function pick(name, wanted) {
  const offered = all(`label:not([hidden]) > [name=${name}]`);
  const usual = offered.find((input) => input.defaultChecked) ?? offered[0];
  const fitting = offered.filter(({ value }) => value === wanted); // Saved rules may be alike.
  const input = fitting.find(({ checked }) => checked) ?? fitting[0] ?? usual;
  input.checked = true;
  return input;
}

function showChoices() {
  const { value: game, dataset } = pick("game", chosen.game);
  for (const part of all("[data-game]")) part.hidden = part.dataset.game !== game;
  for (const link of all("[data-route]")) link.href = `#${link.dataset.route}=${game}`;
  for (const input of all("[name=players]")) {
    input.parentElement.hidden = Number(input.value) > dataset.mostPlayers;
  }
  pick("level", chosen.level);
  pick("players", chosen[game]?.players);
  const rules = pick("rules", chosen[game]?.rules);
  const about = rules.value.startsWith("preset=") ? rules.value : "own";
  for (const line of all("[data-about]")) line.hidden = line.dataset.about !== about;
  // Saved house rules may lie past the edge of their row.
  const { offsetLeft, offsetWidth, parentElement: row } = rules.parentElement;
  row.scrollLeft = offsetLeft - (row.clientWidth - offsetWidth) / 2;
}

function showSavedRules() {
  const row = document.getElementById("lobby-saved");
  row.replaceChildren();
  for (const saved of [read("sobremesa.house").saved].flat()) {
    if (![saved?.game, saved?.name, saved?.rules].every((part) => typeof part === "string")) continue;
    const label = make("label");
    const value = new URLSearchParams({ rules: saved.rules }).toString();
    label.dataset.game = saved.game;
    label.append(make("input", { type: "radio", name: "rules", value }));
    label.append(make("span", { textContent: saved.name }));
    row.append(label);
  }
}

function card(face, pack) {
  const [rank, suit] = face === "JK" ? ["", ""] : [face.slice(0, -1), face.slice(-1)];
  const element = make("span", { className: `card ${pack}` });
  Object.assign(element.dataset, { card: face, rank, suit });
  return element;
}

function followFragment() {
  // The cards leave with the lobby: at a table, every face in the page belongs to the match.
  for (const fan of all("[data-fan]")) fan.replaceChildren();
  if (/^(new|loba|descarte|lesson|match)\b/.test(fragment())) remember({ played: true });
  if (fragment()) {
    delete language.dataset.chosen; // The settings may change it before the lobby is back.
    return;
  }
  document.getElementById("lobby").hidden = false;
  for (const fan of all("[data-fan]")) {
    const { pack, fan: faces } = fan.dataset;
    fan.append(...faces.split(" ").map((face) => card(face, pack)));
    sobremesa.art(pack).catch(() => {}); // Only decoration here; a table asks again.
  }
  document.getElementById("lobby-welcome").hidden = Boolean(chosen.played);
  language.value = document.documentElement.lang;
  showSavedRules();
  showChoices();
}

form.addEventListener("change", ({ target: { name, value } }) => {
  const game = form.elements.game.value;
  const ofThisGame = name === "players" || name === "rules";
  remember(ofThisGame ? { [game]: { ...chosen[game], [name]: value } } : { [name]: value });
  showChoices();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { game, players, level, rules } = Object.fromEntries(new FormData(form));
  location.hash = `new=${game}&players=${players}&level=${level}&${rules}`;
});

language.addEventListener("change", () => {
  write("sobremesa.settings", { language: language.value });
  language.dataset.chosen = language.value; // For Python, if it is still on its way.
  translate(language.value);
});

followFragment();
addEventListener("hashchange", () => {
  followFragment();
  if (!fragment()) form.querySelector("h1").focus({ preventScroll: true });
});
