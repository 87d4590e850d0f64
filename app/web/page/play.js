// Play: the gallery, or one game with its settings. The address holds all of it.

import { fillForm, readForm, writeAddress } from "./address.js";
import { Errands, Failure } from "./api.js";
import { find } from "./dom.js";
import { Editor } from "./editor.js";
import * as gallery from "./gallery.js";
import { Match } from "./match.js";
import { Problem } from "./messages.js";
import { presetOf } from "./presets.js";
import { showSizes } from "./sizes.js";
import { Table } from "./table.js";
import { progressBar } from "./widgets.js";

/** @import { Scene } from "./scene.js" */

const defaults = { opponent: "perfect", starts: "you", misere: "", counts: "", values: "", text: "", moves: "", typed: "" };
/** The game of an address that has other fields, but no sum. */
const firstSum = "nim 3 5 7";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const settingsForm = find("#settings", HTMLFormElement);
const positionField = find("#position", HTMLInputElement);
const showValues = find("#values", HTMLInputElement);
const typing = find("#typing", HTMLDetailsElement);
const editor = new Editor(part("play-editor"), () => propose(positionField.value.trim()));
const table = new Table((next) => enter(next), showFault);
const proposals = new Errands();
const fault = new Problem();
const progress = progressBar(() => {
  proposals.stop();
  progress.element.hidden = true;
});

let match = new Match({ ...defaults, sum: firstSum }, {});

/** @param {Record<string, string>} fields */
export function open(fields) {
  const isGallery = Object.keys(fields).length === 0;
  const wasGallery = !part("gallery").hidden;
  const wasGame = !part("game").hidden;
  part("gallery").hidden = !isGallery;
  part("game").hidden = isGallery;
  part("earlier").hidden = true;
  fault.clear();
  if (isGallery) return gallery.open(wasGame);

  const settings = { ...defaults, sum: firstSum, ...fields };
  if (!["easy", "person"].includes(settings.opponent)) settings.opponent = defaults.opponent;
  if (settings.starts !== "opponent") settings.starts = defaults.starts;
  editor.open(settings.sum, settings.text);
  positionField.value = settings.typed || settings.sum;
  typing.open = !presetOf(settings) || settings.typed !== "";
  enter(new Match({ ...settings, text: editor.text }, editor.files));
  if (!wasGallery) return;
  part("game-name").focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function close() {
  gallery.close();
  table.close();
  proposals.stop();
  progress.element.hidden = true;
}

/** @param {"push" | "replace"} [how] */
function record(how) {
  writeAddress("play", { sum: match.settings.sum, ...match.settings }, defaults, how);
  if (match.lastOwnTurn >= 0) Object.assign(part("resume"), { href: part("play-tab").getAttribute("href") });
}

/**
 * @param {Match} next
 * @param {"push" | "replace"} [how]
 * @param {Scene} [scene]
 */
function enter(next, how, scene) {
  match = next;
  record(how);
  const name = presetOf(match.settings)?.preset.name ?? "Your position";
  part("game-name").textContent = name;
  document.title = `${name} · Grundy`;
  fillForm(settingsForm, match.settings);
  const fileNames = Object.keys(match.files);
  part("own-files").hidden = fileNames.length === 0;
  part("to-editor").textContent = `edit ${fileNames.join(" and ")}`;
  part("counts-switch").hidden = fileNames.every((name) => name.endsWith(".lua"));
  showValues.checked = match.settings.values !== "";
  showSizes(part("sizes"), match.settings, resize);
  if (match.lastOwnTurn >= 0) part("earlier").hidden = true;
  table.open(match, scene);
}

/**
 * Back returns to a game that is left for a new one.
 * @param {Match} next
 * @param {Scene} [scene]
 */
function begin(next, scene) {
  const wasPlayed = match.lastOwnTurn >= 0;
  const gameOf = (/** @type {Match} */ { settings }) => presetOf(settings)?.preset ?? settings.sum;
  const isOtherGame = gameOf(next) !== gameOf(match);
  if (wasPlayed || isOtherGame) part("earlier").hidden = !wasPlayed;
  positionField.value = next.settings.typed || next.settings.sum;
  fault.clear();
  enter(next.with({ moves: "" }), wasPlayed || isOtherGame ? "push" : "replace", scene);
}

/** @param {string} sum */
function resize(sum) {
  if (sum === match.settings.sum) showSizes(part("sizes"), match.settings, resize);
  else begin(match.with({ sum }));
}

/** @param {string} message */
function showFault(message) {
  editor.markError(message);
  typing.open = true;
}

/**
 * Starts a game from typed text, but only once the library has accepted it. Till then the old one stays.
 * @param {string} sum
 */
function propose(sum) {
  editor.open(sum);
  const next = match.with({ sum, moves: "", typed: "", text: editor.text }, editor.files);
  proposals.start(async (signal) => {
    try {
      begin(next, await next.scene(signal, progress.show));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fault.show(error.message);
      showFault(error.message);
    } finally {
      progress.element.hidden = true;
    }
  });
}

part("play-editor").before(fault.element, progress.element);
find("#set-up", HTMLDetailsElement).open = innerWidth > 860;
part("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  propose(positionField.value.trim());
});
positionField.addEventListener("input", () => {
  match.settings.typed = positionField.value;
  record();
});
settingsForm.addEventListener("change", () => {
  const changed = match.with(readForm(settingsForm));
  // A finished game keeps its winner, and an opening that the computer made alone is taken back.
  if (!part("ending").hidden || match.lastOwnTurn < 0) begin(changed);
  else enter(changed, "push");
});
part("counts-switch").addEventListener("change", () => begin(match.with(readForm(settingsForm))));
showValues.addEventListener("change", () => {
  match = match.with({ values: showValues.checked ? "1" : "" });
  record();
  table.showValues(match, true);
});
part("again").addEventListener("click", () => {
  part("status").focus({ preventScroll: true });
  begin(match);
});
for (const link of document.querySelectorAll("#game a[href='#play']")) link.addEventListener("click", () => scrollTo(0, 0));
part("go-back").addEventListener("click", () => {
  part("game-name").focus();
  history.back();
});
part("to-editor").addEventListener("click", () => {
  part("play-editor").focus({ preventScroll: true });
  part("play-editor").scrollIntoView({ block: "center" });
});
