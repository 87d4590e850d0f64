// Draws a scene, and marks moves on it. The board, the lessons and the gallery all use it.

import { capitalised, make, shape } from "./dom.js";
import { planFigures } from "./geometry.js";

/** @import { Plan, Room } from "./geometry.js" */
/** @import { Point } from "./graph_layout.js" */
/** @import { Choice, Figure, Scene } from "./scene.js" */

/**
 * @template {HTMLElement} Type
 * @param {Type} element
 * @param {Point} point
 */
function placed(element, { x, y }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return element;
}

/**
 * A curve through three points.
 * @param {Point} from
 * @param {Point} via
 * @param {Point} to
 */
function curve(from, via, to) {
  const [x, y] = [via.x - from.x, via.y - from.y];
  if (from === to) return `M${from.x} ${from.y}c${1.33 * x + y} ${1.33 * y - x} ${1.33 * x - y} ${1.33 * y + x} 0 0`;
  return `M${from.x} ${from.y}Q${2 * via.x - (from.x + to.x) / 2} ${2 * via.y - (from.y + to.y) / 2} ${to.x} ${to.y}`;
}

/**
 * @param {Point} tip
 * @param {Point} from
 * @param {Point} to
 */
function arrowhead(tip, from, to) {
  const angle = from === to ? Math.atan2(tip.x - from.x, from.y - tip.y) : Math.atan2(to.y - from.y, to.x - from.x);
  const barb = (/** @type {number} */ turn) => `${tip.x - 9 * Math.cos(angle + turn)} ${tip.y - 9 * Math.sin(angle + turn)}`;
  return `M${barb(0.55)}L${tip.x} ${tip.y}L${barb(-0.55)}`;
}

/** One figure. Under its cells lie the edges and dominoes, and over them the marks of moves. */
class Drawing {
  /**
   * @param {Figure} figure
   * @param {Plan} plan
   * @param {"button" | "span"} tag
   */
  constructor(figure, plan, tag) {
    this.figure = figure;
    this.plan = plan;
    const { width, height, points, pitch } = plan;
    this.under = shape("svg", { width, height, "aria-hidden": "true" });
    this.over = shape("svg", { width, height, "aria-hidden": "true" });
    this.edges = figure.cells.map(({ look, ends }, cell) => {
      if (!ends) return null;
      const [from, to] = ends.map((end) => points[end]);
      const d = curve(from, points[cell], to) + (look === "arrow" ? arrowhead(points[cell], from, to) : "");
      return this.under.appendChild(shape("path", { d, class: `line ${look}` }));
    });
    this.cells = figure.cells.map(({ look, label = "", ends }, cell) => {
      const isDark = (cell % figure.columns + Math.floor(cell / figure.columns)) % 2 === 1;
      const className = `cell ${look}${ends ? " on-edge" : ""}${isDark ? " dark" : ""}`;
      return placed(make(tag, { className }, make("i"), make("span", {}, label), make("b")), points[cell]);
    });
    const labels = plan.labels.map((label) => placed(make("span", { className: "axis", ariaHidden: "true" }, label.text), label));
    const isChequered = /^(wythoff|node-kayles:queens:)/.test(figure.game);
    this.element = make("div", { className: `drawing ${figure.shape}${isChequered ? " chequered" : ""}` }, this.under, ...labels, ...this.cells, this.over);
    Object.assign(this.element.style, { width: `${width}px`, height: `${height}px` });
    this.element.style.setProperty("--pitch", `${pitch}px`);
  }

  /**
   * Gives a class to these cells, and takes it from the others.
   * @param {string} className
   * @param {number[]} cells
   */
  mark(className, cells) {
    const marked = new Set(cells);
    this.cells.forEach((element, cell) => {
      for (const part of [element, this.edges[cell]]) part?.classList.toggle(className, marked.has(cell));
    });
  }

  /**
   * Draws the cells that one move has covered as one piece.
   * @param {number[]} cells
   * @param {string} className
   */
  cover(cells, className) {
    if (cells.length < 2 || cells.some((cell) => this.figure.cells[cell].look !== "covered")) return;
    const { points, pitch } = this.plan;
    const [first, last] = [points[cells[0]], points[cells[cells.length - 1]]];
    const half = pitch * 0.43;
    this.under.append(shape("rect", {
      class: `domino ${className}`, rx: pitch / 6,
      x: first.x - half, y: first.y - half, width: last.x - first.x + 2 * half, height: last.y - first.y + 2 * half,
    }));
    for (const cell of cells) this.cells[cell].classList.add("under-domino");
  }

  /**
   * Joins the cells that name a move.
   * @param {number[]} clicks
   * @param {string} className
   * @param {boolean} hasDirection
   */
  join(clicks, className, hasDirection) {
    const points = clicks.map((cell) => this.plan.points[cell]);
    const legs = points.slice(1).map((to, leg) => {
      const from = points[leg];
      const along = (/** @type {number} */ part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
      if (this.figure.shape === "lines" && from.y === to.y) {
        const y = from.y - this.plan.pitch * 0.4;
        return curve({ ...from, y }, { x: along(0.5).x, y: y - Math.min(this.plan.pitch * 0.3, Math.abs(to.x - from.x) / 5) }, { ...to, y });
      }
      const inset = this.plan.pitch * 0.2 / Math.hypot(to.x - from.x, to.y - from.y);
      return curve(along(inset), along(0.5), along(1 - inset)) + (hasDirection ? arrowhead(along(1 - inset), from, to) : "");
    });
    if (legs.length) this.over.append(...["halo", "stroke"].map((layer) => shape("path", { d: legs.join(""), class: `join ${layer} ${className}` })));
  }
}

export class Picture {
  /** The clicks of every move. */
  #named;

  /**
   * @param {Scene} scene
   * @param {Room} room
   * @param {"button" | "span"} tag  Of the cells.
   */
  constructor(scene, room, tag = "span") {
    this.#named = new Set(scene.choices.map(({ figure, clicks }) => `${figure} ${clicks}`));
    const plans = planFigures(scene.figures, room);
    this.drawings = plans.map((plan, index) => plan && new Drawing(scene.figures[index], plan, tag));
    this.captions = scene.figures.map(({ name, caption, shape }) =>
      make("figcaption", {}, ...(name.startsWith("the ") ? [] : [make("strong", {}, capitalised(name))]),
        ...(shape && caption ? [make("span", { className: "note" }, caption)] : [])));
    this.elements = scene.figures.map(({ name, shape, game, caption }, index) => {
      const drawing = this.drawings[index];
      const body = drawing ? make("div", { className: "frame" }, drawing.element) : make("code", {}, `${game} ${caption}`);
      return make("figure", { className: shape === "lines" ? "whole-line" : "", ariaLabel: capitalised(name) },
        this.captions[index], body);
    });
    scene.history.forEach(({ figure, touched }, turn) =>
      this.drawings[figure]?.cover(touched, `${turn % 2 ? "second" : "first"}${turn === scene.history.length - 1 ? " last" : ""}`));
    const last = scene.history.at(-1);
    if (last) this.drawings[last.figure]?.mark("last", last.touched);
  }

  /**
   * Marks a move, in place of the last one with this class. On a board or a graph, the cell at which
   * it is made stands out from those that it also changes.
   * @param {string} className
   * @param {Choice | null} choice
   */
  mark(className, choice) {
    this.drawings.forEach((drawing, figure) => {
      const { clicks = [], touched = [] } = choice?.figure === figure ? choice : {};
      const main = clicks.length === 1 && ["grid", "graph"].includes(drawing?.figure.shape ?? "") ? clicks : touched;
      drawing?.mark(className, main);
      drawing?.mark(`${className}-too`, touched.filter((cell) => !main.includes(cell)));
    });
    this.join(className, choice && this.#hasDirection(choice) ? [choice] : []);
  }

  /**
   * Joins the clicks of each of these moves, in place of the last such lines.
   * @param {string} className
   * @param {Choice[]} choices
   */
  join(className, choices) {
    for (const drawing of this.drawings) drawing?.over.querySelectorAll(`.${className}`).forEach((line) => line.remove());
    for (const choice of choices) this.drawings[choice.figure]?.join(choice.clicks, className, this.#hasDirection(choice));
  }

  /**
   * Whether its clicks in reverse name a move too.
   * @param {Choice} choice
   */
  #hasDirection = ({ figure, clicks }) => this.#named.has(`${figure} ${clicks.toReversed()}`);
}
