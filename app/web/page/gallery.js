// The gallery. Each picture is a real position, drawn as the board would draw it.

import { addressOf } from "./address.js";
import { Errands, Failure } from "./api.js";
import { find, make } from "./dom.js";
import { filesIn, readFile } from "./files.js";
import { Match } from "./match.js";
import { Picture } from "./picture.js";
import { shelves, sumOf } from "./presets.js";
import { rulesOn } from "./rules.js";

/** @import { Preset } from "./presets.js" */

const errands = new Errands();

/** The cards that still lack their picture. @type {Map<Preset, HTMLElement>} */
const blanks = new Map();

/** @param {Preset} preset */
function card(preset) {
  const link = make("a", { className: "game-card", href: addressOf("play", { sum: sumOf(preset), ...preset.settings }) },
    make("span", { className: "thumbnail", ariaHidden: "true" }), make("strong", {}, preset.name),
    make("span", { className: "note" }, preset.about ?? ""));
  blanks.set(preset, link);
  return make("li", {}, link);
}

/**
 * @param {Preset} preset
 * @param {HTMLElement} link
 * @param {AbortSignal} signal
 */
async function illustrate(preset, link, signal) {
  const sum = sumOf(preset);
  const files = Object.fromEntries(filesIn(sum).map((name) => [name, readFile(name).text]));
  const scene = await new Match({ sum, moves: preset.sample ?? "" }, files).scene(signal);
  const [rule] = await rulesOn(scene.figures[0]);
  signal.throwIfAborted();
  const [thumbnail, , words] = /** @type {HTMLElement[]} */ ([...link.children]);
  const picture = new Picture(scene, { width: 400, least: 40, most: 48 });
  const inner = make("div", {}, ...picture.elements.map((figure, index) => picture.drawings[index]?.element ?? figure));
  thumbnail.replaceChildren(inner);
  const scale = Math.min((thumbnail.clientWidth - 20) / inner.offsetWidth, (thumbnail.clientHeight - 16) / inner.offsetHeight);
  inner.style.scale = String(Math.min(scale, 0.7));
  words.textContent ||= rule;
}

/** @param {boolean} takesFocus  From a game, whose controls are gone. */
export function open(takesFocus) {
  if (takesFocus) find("#gallery h2", HTMLElement).focus({ preventScroll: true });
  errands.start(async (signal) => {
    for (const [preset, link] of blanks) {
      // A fault in the user's own file leaves its card blank, and shows when the game is opened.
      await illustrate(preset, link, signal).catch((error) => (error instanceof Failure ? null : Promise.reject(error)));
      blanks.delete(preset);
    }
  });
}

export function close() {
  errands.stop();
}

find("#shelves", HTMLElement).append(...Object.entries(shelves).flatMap(([title, presets]) =>
  [make("h3", {}, title), make("ul", {}, ...presets.map(card))]));
