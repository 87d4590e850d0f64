// What kind of game Explore is about, and so which questions suit it and how far they go by default.

import { filesIn } from "./files.js";
import { rulesOn } from "./rules.js";
import { families } from "./widgets.js";

/** @import { Facts } from "./answers.js" */

/**
 * @typedef {object} Subject
 * @property {string} game
 * @property {string} tabled  The game, or a family of its positions if it has no table; else "".
 * @property {string} guessed  The same for formulas, which also read lists.
 * @property {string[]} axes  The names of a table's numbers.
 * @property {string[]} numbers  Those that a formula has.
 * @property {boolean} isGraph
 * @property {boolean} isBoard  Whether a position is no numbers, but cells or what is left of a graph.
 * @property {boolean} isList
 * @property {boolean} isFamily
 * @property {string} introduction  Its rules, as far as the catalogue has them.
 * @property {string} samplePosition
 * @property {string[]} warnings
 * @property {Record<string, string>} usual  What an empty field means.
 */

/** @param {string} game */
export const stemOf = (game) => game.split(/[:\s]/)[0].toLowerCase();

/** @param {string} game */
const hasHoles = (game) => /\{[^}]*[a-z]/i.test(game);

const lastMisereHeap = 39;
const lastNumber = /(?<=[ :x])\d+$/;

/**
 * Bounds that take a moment.
 * @param {number} arity
 * @param {"built-in" | "own" | "family"} kind
 */
function usualBounds(arity, kind) {
  const to = ["", "99", "12", "4"][arity] ?? "2";
  return {
    to,
    plot: arity === 1 ? "179" : "40",
    search: { "built-in": "10000", own: "2000", family: "" }[kind],
    largest: ["100", "1000", "100", "20"][arity] ?? "5",
    range: `0..${to}`,
    heapsto: arity === 1 ? "10" : "2",
  };
}

/**
 * A search grows dear quickly, so it goes as far as the catalogue's example does.
 * @param {string} side
 */
const searchBounds = (side) => ({
  to: side, plot: side, check: side, reach: side, search: side, largest: side, range: `0..${side}`, heapsto: "2",
});

/**
 * @param {string} game
 * @param {Facts} facts
 * @returns {Promise<Subject>}
 */
export async function subjectOf(game, facts) {
  const isGraph = facts.vertices > 0;
  const isList = facts.arity === 0 && facts.numbers.length > 0;
  const isFamily = hasHoles(game) && facts.numbers.length > 0 && facts.numbers.every((name) => game.includes(name));
  const isOwn = filesIn(game).length > 0 || stemOf(game) === "take";
  const { example = "", method = "" } = (await families).find(({ notation }) => stemOf(notation) === stemOf(game)) ?? {};
  const examplePosition = example.split(" ").slice(1).join(" ");
  const side = !isOwn && !isList && /\b(search|sweep)/.test(method) && lastNumber.exec(example)?.[0];

  let tabled = facts.arity > 0 || isGraph ? game : "";
  let axes = facts.numbers;
  const board = `${game} ${examplePosition}`.trim();
  if (isList) [tabled, axes] = [`${game} {a} {b}`, ["a", "b"]];
  else if (!tabled && side && lastNumber.test(board)) [tabled, axes] = [board.replace(lastNumber, "{n}"), ["n"]];
  const bounds = side ? searchBounds(side) : usualBounds(axes.length, isFamily ? "family" : isOwn ? "own" : "built-in");
  const rules = await rulesOn({ game: game.split(/(?<![,:]) /)[0], rules: "" });
  return {
    game, tabled, axes, isGraph, isList, isFamily,
    isBoard: !isGraph && facts.numbers.length === 0,
    guessed: isList ? game : axes.length > 0 ? tabled : "",
    numbers: isList ? facts.numbers : axes,
    introduction: [...rules, tabled && tabled !== game ? `The table is of ${tabled}.` : ""].join(" ").trim(),
    samplePosition: example ? examplePosition : [5, 7].map((n) => (isList ? n : axes.map(() => n))).join(" "),
    warnings: facts.warnings ?? [],
    usual: isGraph ? {} : { ...bounds, input: isList ? "m h*m" : axes.join(" ") },
  };
}

/**
 * What the fields change about it. Rules that are given a board as text have no table, though
 * `moves` looks the same. And a misère value may take a search of every sum of smaller heaps.
 * @param {Subject} subject
 * @param {Record<string, string>} fields
 * @returns {Subject}
 */
export function seenWith(subject, { position, misere }) {
  const isText = /\.lua\b/i.test(subject.game) && !subject.isFamily && /^(?![\d\s,@+*^e.()-]*(\s|$))/.test(position);
  if (isText) return { ...subject, tabled: "", guessed: "", axes: [] };
  if (!misere || !(Number(subject.usual.to) > lastMisereHeap)) return subject;
  const last = String(lastMisereHeap);
  return { ...subject, usual: { ...subject.usual, to: last, plot: last, search: last, largest: last, range: `0..${last}` } };
}

/**
 * Parts "nim 3 4" into a game and a position; null if it is no such text.
 * @param {string} text
 */
export function asPosition(text) {
  const [, game, position] = /^(\S+)\s+(.+)$/.exec(text) ?? [];
  if (!game || hasHoles(text) || /[:,]/.test(game.slice(-1)) || stemOf(game) === "take") return null;
  return { game, position };
}
