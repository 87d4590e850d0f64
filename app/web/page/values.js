// Explore's table of values, and its picture.

import { grouped, make, note } from "./dom.js";
import { graphPicture } from "./graph_picture.js";
import { convention, inTens, option, outcomes, scroller, table, toggle } from "./parts.js";

/** @import { Table, Winner } from "./answers.js" */
/** @import { Context, Topic } from "./panel.js" */

const mostCells = 5000;
const mostVerticesDrawn = 150;

const gaps = {
  first: { sign: "W", className: "valueless", meaning: "W wins, and has no value." },
  draw: { sign: "D", className: "draws", meaning: "D is a draw: best play never ends." },
  second: { sign: "L", className: "zero", meaning: "L loses." },
  none: { sign: "·", className: "", meaning: "A dot is not a position." },
};

/**
 * @param {number | null} value
 * @param {Winner | null | undefined} winner  If it has no value.
 */
function cell(value, winner) {
  if (value !== null) return make("td", { className: value === 0 ? "zero" : "" }, String(value));
  const { sign, className } = gaps[winner ?? "none"];
  return make("td", { className, title: winner ? outcomes[winner] : "not a position" }, sign);
}

/** @param {Table} answer */
function vertexTable({ values, vertices = [], winners = [] }) {
  const rows = vertices.slice(0, mostCells).map((name, i) => /** @type {[string, ...HTMLElement[]]} */ ([name,
    make("td", { className: winners[i] === "first" ? "" : gaps[winners[i]].className }, outcomes[winners[i]]),
    make("td", {}, String(values[i] ?? "none"))]));
  if (vertices.every((name) => /^\d+$/.test(name))) rows.sort(([a], [b]) => Number(a) - Number(b));
  return table(["vertex", "outcome", "value"], rows);
}

/**
 * A row for each setting of all numbers but the last.
 * @param {Table} answer
 * @param {string[]} axes
 */
function numberTable({ values, from = "0", to = "0", null_winners: winners = [] }, axes) {
  let nulls = 0;
  const cells = values.flat().slice(0, mostCells).map((value) => cell(value, value === null ? winners[nulls++] : null));
  const first = BigInt(from);
  if (axes.length === 1) return inTens(axes[0], cells, first);
  const side = Number(BigInt(to) - first) + 1;
  const number = (/** @type {number} */ place) => String(first + BigInt(place % side));
  const nameOf = (/** @type {number} */ row) =>
    axes.slice(1).map((_, axis) => number(Math.floor(row / side ** (axes.length - 2 - axis)))).join(",");
  return table([`${axes.slice(0, -1)} \\ ${axes.at(-1)}`, ...Array.from({ length: side }, (_, place) => number(place))],
    Array.from({ length: Math.ceil(cells.length / side) }, (_, row) => [nameOf(row), ...cells.slice(row * side, (row + 1) * side)]));
}

/**
 * @param {Table} answer
 * @param {boolean} isMisere
 */
function keyOf({ values, vertices, null_winners: winners = [] }, isMisere) {
  if (vertices) return "Outcomes are for the player to move, with one token on the vertex.";
  const kinds = new Set(winners.length === 0 && values.flat().includes(null) ? [null] : winners);
  const ofSums = isMisere ? "In misère play, the values of a sum's parts do not give its value." : "A sum of positions has the XOR of their values.";
  return ["At value 0 the player to move loses.", ...[...kinds].map((kind) => gaps[kind ?? "none"].meaning), ofSums].join(" ");
}

/** @type {Topic} */
export const valuesTopic = {
  route: "table",
  words({ subject: { tabled, isGraph }, fields }) {
    const range = isGraph ? [] : [...option("--from", fields.from), ...option("--to", fields.to)];
    return tabled ? [tabled, ...range, ...convention(fields)] : null;
  },
  render(/** @type {Table} */ answer, { subject, fields }) {
    const count = answer.values.flat().length;
    return [
      scroller("Table", "values", answer.vertices ? vertexTable(answer) : numberTable(answer, subject.axes)),
      ...(count > mostCells ? [note(`These are the first ${grouped(String(mostCells))} of ${grouped(String(count))}. Save gives them all.`)] : []),
      note(keyOf(answer, Boolean(fields.misere))),
    ];
  },
  file: async (_, { ask, words }) => ({ name: "values.csv", content: await ask("csv", words) }),
};

/**
 * A picture is drawn for its place, so that its labels keep their size.
 * @param {Context} context
 */
async function loadPicture({ ask, words, subject, place }) {
  const width = Math.min(Math.max(place.clientWidth, 280), 1000);
  if (!subject.isGraph) return ask("plot", [...words, "--width", String(width)]);
  /** @type {Table} */
  const graph = await ask("table", words);
  return graph.options && graph.options.length <= mostVerticesDrawn ? graphPicture(graph, width) : {};
}

/** @type {Topic} */
export const pictureTopic = {
  route: "plot",
  words({ subject: { tabled, axes, isGraph }, fields }) {
    if (isGraph) return [tabled, ...convention(fields)];
    if (axes.length !== 1 && axes.length !== 2) return null;
    return [tabled, "--to", fields.plot, ...option("--fold", axes.length === 1 ? fields.fold : ""),
      ...toggle("--losing", fields.losing), ...convention(fields)];
  },
  load: loadPicture,
  command: ({ words, subject }) => ["table", ...words, ...(subject.isGraph ? [] : ["--plot", "picture.svg"])],
  render(picture, { subject, place }) {
    if (!(picture instanceof Blob)) return [note(`A graph is drawn up to ${mostVerticesDrawn} vertices and 1,000 edges.`)];
    const last = place.querySelector("img");
    if (last) URL.revokeObjectURL(last.src);
    // As an image, an SVG can run nothing.
    const alt = `${subject.isGraph ? "The graph" : "A plot"} of ${subject.tabled}. The table has its values.`;
    return [make("img", { src: URL.createObjectURL(picture), alt }),
      ...(subject.isGraph ? [note("Orange boxes lose, blue ones win, and dashed ones draw. Bold moves win.")] : [])];
  },
  async file(picture, { ask, words, subject }) {
    if (!(picture instanceof Blob)) throw new Error("there is no picture to save");
    return { name: "picture.svg", content: subject.isGraph ? picture : await ask("plot", words) };
  },
};
