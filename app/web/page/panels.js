// The answers of the Explore view, as elements.

import { capitalised, grouped, make, note } from "./dom.js";

/** @import { Guess, Guesses, Period, Repetition, Row, Table } from "./answers.js" */

const mostCells = 10000;

/** @param {string} text */
const sentence = (text) => capitalised(text).replace(/\.?$/, ".");

/** @param {boolean} isProved */
const standing = (isProved) =>
  make("span", { className: `badge ${isProved ? "wins" : "doubt"}` }, isProved ? "proved" : "not proved");

/** @param {number | string | null} value */
const valueCell = (value) => make("td", { className: value === 0 ? "zero" : "" }, String(value ?? "–"));

/**
 * @param {string} corner
 * @param {Row[]} rows
 * @param {(row: number) => string} nameOfRow
 * @param {string} plus  What stands before each column's number.
 */
function grid(corner, rows, nameOfRow, plus = "") {
  const head = make("tr", {}, make("th", {}, corner),
    ...rows[0].map((_, column) => make("th", { scope: "col" }, `${plus}${column}`)));
  const body = rows.map((row, index) =>
    make("tr", {}, make("th", { scope: "row" }, nameOfRow(index)), ...row.map(valueCell)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/**
 * @param {Table["values"]} values
 * @param {string} prefix  The numbers that are fixed so far.
 * @returns {HTMLElement[]}
 */
function grids(values, prefix = "") {
  const [first] = values;
  if (!Array.isArray(first)) {
    const rows = Array.from({ length: Math.ceil(values.length / 10) }, (_, row) =>
      /** @type {Row} */ (values).slice(10 * row, 10 * row + 10));
    return [grid("n", rows, (row) => String(10 * row), "+")];
  }
  if (!Array.isArray(first[0])) {
    return [grid("", /** @type {Row[]} */ (values), (row) => `${prefix}${row},`)];
  }
  return /** @type {Row[][]} */ (values).flatMap((slice, i) => grids(slice, `${prefix}${i},`));
}

/** @param {Table} table */
export function tablePanel({ values, vertices, winners }) {
  const cells = /** @type {unknown[]} */ (values).flat(Infinity);
  if (cells.length > mostCells) {
    return [note(`The page lists up to ${mostCells} values, and these are ${cells.length}. ` +
      "Lower the bound, or use the command line.")];
  }
  const outcomes = { first: "win", second: "loss", draw: "draw" };
  const tables = vertices && winners
    ? [make("table", {}, ...vertices.map((name, i) => make("tr", {}, make("th", { scope: "row" }, name),
      valueCell(/** @type {Row} */ (values)[i]), valueCell(outcomes[winners[i]]))))]
    : grids(values);
  const gaps = cells.includes(null) ? " A dash is a position that is illegal or has no finite value." : "";
  return [
    make("div", { className: "values", tabIndex: 0, role: "group", ariaLabel: "Values" }, ...tables),
    note(`A position of value 0 loses for the player to move.${gaps}`),
  ];
}

/** @param {Blob} picture */
export function plotPanel(picture) {
  // As an image, an SVG can run nothing.
  const image = make("img", { src: URL.createObjectURL(picture), alt: "A plot of the values" });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return [image];
}

/**
 * @param {Repetition} repetition
 * @param {boolean} isProved
 */
function repetitionLine({ period, preperiod, saltus }, isProved) {
  const gain = saltus === "0" ? "" : ` + ${saltus}`;
  return make("p", { className: "finding" },
    make("code", {}, `g(n + ${period}) = g(n)${gain}  for n ≥ ${preperiod}`), standing(isProved));
}

/** @param {Period} answer */
export function periodPanel(answer) {
  if (answer.proved) {
    return [repetitionLine(answer, true), note(sentence(answer.theorem))];
  }
  const reach = grouped(answer.computed_to);
  if (!answer.seen) return [note(`No period shows in the heaps up to ${reach}.`)];
  return [repetitionLine(answer.seen, false), note(`It holds up to heap ${reach}, and may break later.`)];
}

/** @param {Guess} guess */
function formulaLine({ about, formula, proved, holds_from: from }) {
  const text = `${about === "value" ? "g =" : "loses if"} ${formula}${from === "0" ? "" : `  from ${from} on`}`;
  return make("p", { className: "finding" }, make("code", {}, text), standing(proved));
}

/** @param {Guesses} answer */
export function guessPanel({ guesses, computed_to: reach, first_losing: losing }) {
  if (guesses.length === 0) {
    const first = losing.length ? ` The first that lose: ${losing.slice(0, 12).join("; ")}.` : "";
    return [note(`No formula fits the positions up to ${grouped(reach)}.${first}`)];
  }
  return guesses.flatMap((guess) => [
    formulaLine(guess),
    note(guess.proved ? sentence(guess.theorem ?? "proved")
      : `Fitted up to ${grouped(guess.fitted_to)}, and checked up to ${grouped(guess.checked_to)}.`),
  ]);
}
