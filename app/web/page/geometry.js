// Says where each cell of a figure goes, in pixels.

import { byDistances } from "./graph_layout.js";

/** @import { Point } from "./graph_layout.js" */
/** @import { Figure } from "./scene.js" */

/**
 * @typedef {object} Plan
 * @property {number} pitch  The room of one cell.
 * @property {number} width
 * @property {number} height
 * @property {Point[]} points  The centre of each cell.
 * @property {(Point & {text: string})[]} labels
 */

/** @typedef {{width: number, least: number, most: number}} Room  With the least and the greatest pitch. */

const clamp = (/** @type {number} */ least, /** @type {number} */ value, /** @type {number} */ most) =>
  Math.max(least, Math.min(value, most));

/**
 * The cells of each line, without those at its end that are absent.
 * @param {Figure} figure
 */
function lineLengths({ cells, columns }) {
  return Array.from({ length: cells.length / columns }, (_, line) =>
    cells.slice(line * columns, (line + 1) * columns).findLastIndex(({ look }) => look !== "absent") + 1);
}

/**
 * A line that is too long goes on below, since a cell must stay large enough for a finger.
 * @param {Figure} figure
 * @param {Room} room
 * @param {number} longest  Of all lines on the table, so that their stones stand in columns.
 * @returns {Plan}
 */
function planLines(figure, room, longest) {
  const isNumbered = figure.cells.some(({ label }) => label);
  const margin = figure.row_labels.length ? 56 : 0;
  const wraps = longest * room.least > room.width - margin;
  const turn = isNumbered && wraps ? 14 : 0;
  const usable = room.width - margin - turn;
  const across = Math.ceil(longest / Math.ceil(longest / Math.max(1, Math.floor(usable / room.least))));
  const pitch = clamp(room.least, Math.floor(usable / across), room.most * (wraps ? 0.75 : 1));
  // Above a numbered line there is room for the arcs of moves, and below it for the numbers.
  const [above, drop] = isNumbered ? [pitch * 0.25, pitch * 1.25 + 16] : [0, pitch];
  /** @type {Plan} */
  const plan = { pitch, width: margin + across * pitch + turn, height: 0, points: [], labels: [] };
  lineLengths(figure).forEach((length, line) => {
    const top = plan.height + (line > 0 ? 8 : 0);
    if (margin) plan.labels.push({ x: margin / 2 - 4, y: top + drop / 2, text: figure.row_labels[line] });
    for (let cell = 0; cell < figure.columns; cell++) {
      const place = Math.min(cell, Math.max(length - 1, 0));
      plan.points.push({ x: margin + (place % across + 0.5) * pitch, y: top + Math.floor(place / across) * drop + above + pitch / 2 });
      const { x, y } = plan.points[plan.points.length - 1];
      if (turn && cell % across === across - 1 && cell < length - 1) plan.labels.push({ x: x + pitch / 2 + 6, y, text: "↵" });
    }
    plan.height = top + Math.max(1, Math.ceil(length / across)) * drop;
  });
  return plan;
}

/**
 * @param {Figure} figure
 * @param {Room} room
 * @returns {Plan}
 */
function planRing({ cells }, room) {
  const radius = Math.max(0.9, cells.length / (2 * Math.PI) * 1.06);
  const pitch = Math.min(room.most, room.width / (2 * radius + 1));
  const centre = (radius + 0.5) * pitch;
  const points = cells.map((_, cell) => {
    const angle = 2 * Math.PI * cell / cells.length;
    return { x: centre + radius * pitch * Math.sin(angle), y: centre - radius * pitch * Math.cos(angle) };
  });
  return { pitch, width: 2 * centre, height: 2 * centre, points, labels: [] };
}

/**
 * @param {Figure} figure
 * @param {Room} room
 * @returns {Plan}
 */
function planGrid({ cells, columns, row_labels: rows, column_labels }, room) {
  const margin = 26;
  const tallest = room.most * 9;
  const pitch = clamp(room.least * 0.63, Math.floor(Math.min((room.width - margin) / columns, tallest / rows.length)), room.most * 1.15);
  const at = (/** @type {number} */ index) => margin + (index + 0.5) * pitch;
  return {
    pitch,
    width: at(columns - 0.5),
    height: at(rows.length - 0.5),
    points: cells.map((_, cell) => ({ x: at(cell % columns), y: at(Math.floor(cell / columns)) })),
    labels: [
      ...rows.map((text, row) => ({ x: margin / 2 - 2, y: at(row), text })),
      ...column_labels.map((text, column) => ({ x: at(column), y: margin / 2, text })),
    ],
  };
}

/**
 * One unit is the length of an edge. The point of an edge is where it is clicked, and where it bends.
 * @param {Figure} figure
 * @returns {Point[]}
 */
function placeGraph({ cells, columns }) {
  const vertices = cells.filter(({ ends }) => !ends);
  const edges = cells.flatMap(({ ends }) => (ends ? [ends] : []));
  const points = columns
    ? vertices.map((_, cell) => ({ x: cell % columns, y: Math.floor(cell / columns) }))
    : byDistances(vertices.length, edges, cells.findIndex(({ look }) => look === "ground"));
  const keys = edges.map((ends) => String(ends.toSorted()));
  return [...points, ...edges.map((ends, edge) => {
    const [from, to] = ends.toSorted().map((end) => points[end]);
    const before = keys.slice(0, edge).filter((key) => key === keys[edge]).length;
    if (from === to) {
      const around = edges.filter((other) => other.includes(ends[0])).flat().map((end) => points[end]);
      const away = (/** @type {"x" | "y"} */ axis) => around.reduce((sum, point) => sum + from[axis] - point[axis], 0);
      const angle = Math.atan2(away("y") - 0.01, away("x")) + before * 1.4;
      return { x: from.x + 0.55 * Math.cos(angle), y: from.y + 0.55 * Math.sin(angle) };
    }
    const bend = 0.36 * (before - (keys.filter((key) => key === keys[edge]).length - 1) / 2);
    return { x: (from.x + to.x) / 2 + bend * (to.y - from.y), y: (from.y + to.y) / 2 - bend * (to.x - from.x) };
  })];
}

/**
 * @param {Figure} figure
 * @param {Room} room
 * @returns {Plan}
 */
function planGraph(figure, room) {
  const places = placeGraph(figure);
  const [left, top] = [Math.min(...places.map(({ x }) => x)), Math.min(...places.map(({ y }) => y))];
  const [right, bottom] = [Math.max(...places.map(({ x }) => x)), Math.max(...places.map(({ y }) => y))];
  const fitting = Math.min(room.width / (right - left + 0.8), room.most * 8.5 / (bottom - top + 0.8));
  const unit = clamp(room.least * 1.5, fitting, room.most * 1.9);
  const points = places.map(({ x, y }) => ({ x: (x - left + 0.4) * unit, y: (y - top + 0.4) * unit }));
  return { pitch: unit / 2, width: (right - left + 0.8) * unit, height: (bottom - top + 0.8) * unit, points, labels: [] };
}

/**
 * @param {Figure[]} figures
 * @param {Room} room
 * @returns {(Plan | null)[]} Null for a figure that has no picture.
 */
export function planFigures(figures, room) {
  const longest = Math.max(1, ...figures.filter(({ shape }) => shape === "lines").flatMap(lineLengths));
  const planners = { lines: planLines, ring: planRing, grid: planGrid, graph: planGraph };
  return figures.map((figure) => (figure.shape ? planners[figure.shape](figure, room, longest) : null));
}
