// The moves that can be made, and those that were. Each can be asked about.

import { capitalised, find, make, moveByArrows } from "./dom.js";
import { smallButton } from "./widgets.js";

/** @import { Match } from "./match.js" */
/** @import { Choice, Scene, Values } from "./scene.js" */

/**
 * @typedef {object} Table
 * @property {(choice: Choice) => void} play
 * @property {(choice: Choice | null) => void} preview
 * @property {(turn: number, choice: Choice) => void} explain
 */

const mostAtFirst = 150;
const moveList = find("#move-list", HTMLElement);
const historyList = find("#history", HTMLElement);

/**
 * @param {Table} table
 * @param {number} turn
 * @param {Choice} choice
 */
const whyButton = (table, turn, choice) => smallButton("Why?", `Why? ${choice.text}`, () => table.explain(turn, choice));

/** @param {Values["moves"][number]} [judged] */
function badgeFor(judged) {
  if (!judged?.winner) return [];
  const outcome = { first: "wins", second: "loses", draw: "draws" }[judged.winner];
  return [make("span", { className: `badge ${outcome}` }, judged.value === null ? outcome : `${outcome} · ${judged.value}`)];
}

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {boolean} mayMove
 * @param {Values | null} values
 */
export function showMoves(table, scene, mayMove, values, most = mostAtFirst) {
  const rows = scene.choices.slice(0, most).map((choice) => {
    const move = make("button", { className: "move", disabled: !mayMove, onclick: () => table.play(choice) },
      make("span", {}, capitalised(choice.text)), ...badgeFor(values?.moves[choice.move]));
    const row = make("li", {}, move, whyButton(table, scene.history.length, choice));
    for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => table.preview(choice));
    for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, () => table.preview(null));
    return row;
  });
  const showAll = () => {
    showMoves(table, scene, mayMove, values, Infinity);
    moveList.children[most].querySelector("button")?.focus();
  };
  if (scene.choices.length > most) rows.push(make("li", {}, smallButton("Show all", "Show all moves", showAll)));
  moveList.replaceChildren(...rows);
  moveByArrows([.../** @type {NodeListOf<HTMLElement>} */ (moveList.querySelectorAll("button:enabled"))]);
  find("#move-count", HTMLElement).textContent = String(scene.choices.length);
}

/**
 * @param {Table} table
 * @param {Match} match
 * @param {Choice[]} history
 */
export function showHistory(table, match, history) {
  const lineOf = (/** @type {number} */ turn) => [
    make("span", {}, make("strong", {}, capitalised(match.playerAt(turn))), `: ${history[turn].text}`),
    whyButton(table, turn, history[turn]),
  ];
  historyList.replaceChildren(...history.map((_, turn) => make("li", {}, ...lineOf(turn))));
  historyList.scrollTop = historyList.scrollHeight;
  moveList.scrollTop = 0; // Its moves are new ones.
  moveByArrows([...historyList.querySelectorAll("button")]);
  find("#history-card", HTMLElement).hidden = history.length === 0;
  find("#last-move", HTMLElement).replaceChildren(...(history.length ? lineOf(history.length - 1) : []));
}
