// Draws a graph with its outcomes, as an SVG file.

import { shape } from "./dom.js";
import { inRows } from "./graph_layout.js";
import { outcomes } from "./parts.js";

/** @import { Table } from "./answers.js" */
/** @import { Point } from "./graph_layout.js" */

const boxHeight = 38;
const rowHeight = 74;
const margin = 20;
const gap = 24;
const longestName = 16;

const looks = {
  first: { fill: "#d7ebf7", stroke: "#0072b2", rx: 16 },
  second: { fill: "#fbdcb0", stroke: "#d55e00", rx: 2 },
  draw: { fill: "#eeeeee", stroke: "#666666", rx: 8, "stroke-dasharray": "4 3" },
};

/**
 * An edge bends as little as keeps it clear of the other boxes, and inside the picture.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} hasTwin  Whether an edge leads back, which then bends the other way.
 * @param {{points: Point[], boxWidth: number, width: number}} layout
 */
function edgePath(from, to, hasTwin, { points, boxWidth, width }) {
  if (from === to) return `M${from.x + boxWidth / 2} ${from.y - 8}c22 -16 22 32 2 16`;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const others = points.filter((point) => point !== from && point !== to);
  const isOutside = (/** @type {Point} */ { x, y }) => x < 2 || x > width - 2 || y < 2;
  const isCovered = (/** @type {Point} */ { x, y }) =>
    others.some((box) => Math.abs(box.x - x) < boxWidth / 2 + 5 && Math.abs(box.y - y) < boxHeight / 2 + 5);
  const curves = (hasTwin ? [24, 60, 100, 150] : [0, 30, -30, 60, -60, 100, -100, 150, -150, 220, -220]).map((bend) => {
    const x = from.x + dx / 2 + bend * dy / length;
    const y = from.y + dy / 2 - bend * dx / length;
    const samples = Array.from({ length: 24 }, (_, i) => i / 24).map((t) => ({
      x: (1 - t) ** 2 * from.x + 2 * t * (1 - t) * x + t * t * to.x,
      y: (1 - t) ** 2 * from.y + 2 * t * (1 - t) * y + t * t * to.y,
    }));
    return { x, y, clashes: samples.some(isOutside) ? Infinity : samples.filter(isCovered).length };
  });
  const control = curves.reduce((best, curve) => (curve.clashes < best.clashes ? curve : best));
  const border = (/** @type {Point} */ { x, y }) => {
    const share = Math.min((boxWidth / 2 + 2) / Math.abs(control.x - x), (boxHeight / 2 + 2) / Math.abs(control.y - y));
    return `${x + share * (control.x - x)} ${y + share * (control.y - y)}`;
  };
  return `M${border(from)}Q${control.x} ${control.y} ${border(to)}`;
}

/**
 * @param {Table} graph
 * @param {number} width
 */
export function graphPicture({ vertices = [], winners = [], values, options = [] }, width) {
  const names = vertices.map((name) => ([...name].length > longestName ? `${[...name].slice(0, longestName - 1).join("")}…` : name));
  const boxWidth = Math.max(58, ...names.map((name) => 16 + 8 * name.length));
  const longestRow = Math.max(1, Math.floor((width - 2 * margin + gap) / (boxWidth + gap)));
  const places = inRows(options, longestRow);
  const columns = 2 * Math.max(...places.map(({ x }) => x)) + 1;
  const step = Math.min(boxWidth + 60, (width - 2 * margin + gap) / columns);
  const points = places.map(({ x, y }) => ({ x: width / 2 + x * step, y: margin + boxHeight / 2 + y * rowHeight }));
  const height = Math.max(...points.map(({ y }) => y)) + margin + boxHeight / 2;

  const edges = options.flatMap((ends, from) => [...new Set(ends)].map((to) => {
    const wins = winners[to] === "second";
    return shape("path", {
      d: edgePath(points[from], points[to], options[to].includes(from), { points, boxWidth, width }), fill: "none",
      stroke: wins ? "#111111" : "#888888", "stroke-width": wins ? 2.2 : 1.2, "marker-end": "url(#head)",
    });
  }));
  const boxes = points.flatMap(({ x, y }, i) => [
    shape("rect", { x: x - boxWidth / 2, y: y - boxHeight / 2, width: boxWidth, height: boxHeight, ...looks[winners[i]] }),
    shape("text", { x, y: y - 3, "font-size": 13, fill: "#111111" }, names[i]),
    shape("text", { x, y: y + 12, "font-size": 12, fill: "#444444" }, [outcomes[winners[i]], values[i] ?? []].flat().join(", ")),
  ]);
  const head = shape("marker", {
    id: "head", markerUnits: "userSpaceOnUse", markerWidth: 9, markerHeight: 8, refX: 8, refY: 4, orient: "auto",
  }, shape("path", { d: "M0 0L9 4L0 8z", fill: "#333333" }));
  const picture = shape("svg", {
    width, height, viewBox: `0 0 ${width} ${height}`, "text-anchor": "middle", "font-family": "DejaVu Sans, Verdana, sans-serif",
  }, shape("rect", { width, height, fill: "#ffffff" }), head, ...edges, ...boxes);
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}
