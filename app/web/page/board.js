// The picture that is played on. It turns clicks into the choices that the library has listed.

import { capitalised, make, moveByArrows } from "./dom.js";
import { Picture } from "./picture.js";

/** @import { Choice, Figure, Scene, Values } from "./scene.js" */

/** @typedef {{figure: number, cells: number[]}} Selection */

/**
 * For a screen reader.
 * @param {Figure} figure
 * @param {number} cell
 * @returns {string}
 */
function cellName({ shape, cells, columns, row_labels: rows, column_labels }, cell) {
  const { look, label, ends } = cells[cell];
  if (ends) return `${look} from ${cells[ends[0]].label} to ${cells[ends[1]].label}`;
  const place = shape === "grid" ? column_labels[cell % columns] : !label && cell % columns + 1;
  return [look, label, rows[Math.floor(cell / columns)], place].filter(Boolean).join(" ");
}

/** What the prompt calls a cell, where that is not its look. @type {Record<string, string | undefined>} */
const nouns = { head: "coin", tail: "coin", free: "cell", chocolate: "cell", letter: "cell" };

/**
 * @param {Figure} figure
 * @param {Choice[]} choices  Those that can be clicked there; at least one.
 */
function howToMoveIn({ cells }, choices) {
  const { look } = cells[choices[0].clicks[0]];
  const noun = nouns[look] ?? look;
  const verbs = new Set(choices.map(({ text }) => text.split(" ")[0]));
  const verb = ["take", "turn", "cover", "cut", "remove", "bite", "split"].find((word) => verbs.size === 1 && verbs.has(word));
  const purpose = verb ? ` to ${verb}` : "";
  const isOneClick = choices.every(({ clicks }) => clicks.length === 1);
  if (cells.some((cell) => cell.look === "target")) return "Choose where the queen goes.";
  if (cells.some((cell) => cell.look === "token")) return "Choose where the token goes.";
  if (verb === "split") return "Choose the stone that starts the new heap.";
  if (noun === "stone") {
    const effect = verb === "take" ? ", to take it and" : ": it leaves its heap, with";
    return `Choose a stone${isOneClick ? "" : " in each heap that you use"}${effect} all that follow it.`;
  }
  if (isOneClick) return `Choose ${noun === "edge" ? "an" : "a"} ${noun}${purpose}.`;
  if (["black", "white"].includes(noun)) return "Choose a stone, and then where it goes.";
  return choices.every(({ clicks, touched }) => clicks.length === touched.length)
    ? `Choose the ${noun}s${purpose}, one by one.` : `Choose the first and the last ${noun}${purpose}.`;
}

/** @param {Scene} scene */
function howToMove({ choices, figures }) {
  const ways = figures.flatMap((figure, index) => {
    const own = choices.filter((choice) => choice.figure === index && choice.clicks.length);
    return own.length ? [howToMoveIn(figure, own)] : [];
  });
  if (choices.some(({ clicks }) => clicks.length === 0)) ways.push("Choose a move from the list.");
  return [...new Set(ways)].map((way, place) => (place ? way.replace("Choose", "Or choose") : way)).join(" ");
}

export class Board {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Values | null} */
  #values = null;
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Choice | null} */
  #hint = null;
  /** The choices that use each cell of each figure. @type {Choice[][][]} */
  #choicesAt = [];
  #mayMove = false;
  #width = 0;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} prompt
   * @param {(choice: Choice) => void} play
   */
  constructor(element, prompt, play) {
    this.element = element;
    this.prompt = prompt;
    this.play = play;
    for (const part of [element, prompt]) part.addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    new ResizeObserver(() => requestAnimationFrame(() => this.#width !== element.clientWidth && this.#draw())).observe(element);
  }

  /**
   * @param {Scene | null} scene
   * @param {boolean} mayMove
   */
  show(scene, mayMove) {
    [this.#scene, this.#mayMove] = [scene, mayMove];
    this.#values = this.#selection = this.#hint = null;
    this.#choicesAt = scene?.figures.map(({ cells }) => cells.map(() => [])) ?? [];
    for (const choice of scene?.choices ?? []) choice.clicks.forEach((cell) => this.#choicesAt[choice.figure][cell].push(choice));
    this.#draw();
    this.#reveal(".cell.last:not(.free), .drawing:not(:has(.last)) :is(.queen, .token)");
  }

  /** @param {Values | null} values */
  showValues(values) {
    this.#values = values;
    this.#label();
  }

  /**
   * Marks a move for as long as it is pointed at.
   * @param {Choice | null} choice
   */
  preview(choice) {
    this.#picture?.mark("preview", choice ?? this.#hint);
  }

  /**
   * Marks a move until the next one is made.
   * @param {Choice | null} choice
   */
  suggest(choice) {
    this.#hint = this.#scene?.choices.find(({ step }) => step === choice?.step) ?? null; // Only these have their clicks.
    this.preview(null);
    this.#reveal(".cell.preview");
  }

  /**
   * Scrolls a board that is too wide for the screen, if the first such cell is out of sight.
   * @param {string} selector
   */
  #reveal(selector) {
    const cell = this.element.querySelector(selector);
    const frame = cell?.closest(".frame");
    if (!cell || !frame) return;
    const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft += inner.left - (outer.left + outer.right) / 2;
  }

  #draw() {
    this.#width = this.element.clientWidth;
    const padding = 2 * parseFloat(getComputedStyle(this.element).paddingLeft);
    const least = matchMedia("(any-pointer: coarse)").matches ? 38 : 30;
    const most = Math.max(least, Math.min(54, 300 / (this.#scene?.figures.length ?? 1)));
    const room = { width: Math.max(this.#width - padding - 7, 200), least, most };
    const scrolled = this.#picture?.drawings.map((drawing) => drawing?.element.parentElement?.scrollLeft);
    this.#picture = this.#scene && new Picture(this.#scene, room, "button");
    this.element.replaceChildren(...this.#picture?.elements ?? []);
    this.#picture?.drawings.forEach((drawing, figure) => {
      const buttons = /** @type {HTMLButtonElement[]} */ (drawing?.cells ?? []);
      buttons.forEach((button, cell) => {
        button.disabled = !this.#mayMove || this.#choicesAt[figure][cell].length === 0;
        if (button.disabled) return;
        button.onclick = () => this.#click(figure, cell);
        button.onpointerenter = button.onfocus = () => this.preview(this.#completedBy(this.#afterClick(figure, cell))[0]);
        button.onpointerleave = button.onblur = () => this.preview(null);
      });
      moveByArrows(buttons.filter((button) => !button.disabled));
      // With no button to reach its far side, a board that scrolls must take the focus itself.
      const frame = drawing?.element.parentElement;
      if (frame && drawing.plan.width > room.width + 1) Object.assign(frame, { tabIndex: 0, scrollLeft: scrolled?.[figure] ?? 0 });
    });
    this.#label();
    this.preview(null);
  }

  /** @param {Selection} selection */
  #choicesThrough({ figure, cells }) {
    return this.#choicesAt[figure][cells[0]].filter(({ clicks }) => cells.every((cell) => clicks.includes(cell)));
  }

  /**
   * The choices that these cells name. Their order counts only where it tells two apart.
   * @param {Selection} selection
   */
  #completedBy(selection) {
    const named = this.#choicesThrough(selection).filter(({ clicks }) => clicks.length === selection.cells.length);
    const inOrder = named.filter(({ clicks }) => String(clicks) === String(selection.cells));
    return inOrder.length ? inOrder : named;
  }

  /**
   * A cell that no move shares with those before it starts a new selection.
   * @param {number} figure
   * @param {number} cell
   * @returns {Selection}
   */
  #afterClick(figure, cell) {
    const before = this.#selection?.figure === figure ? this.#selection.cells : [];
    const longer = { figure, cells: before.includes(cell) ? before : [...before, cell] };
    return this.#choicesThrough(longer).length ? longer : { figure, cells: [cell] };
  }

  /**
   * @param {number} figure
   * @param {number} cell
   */
  #click(figure, cell) {
    const next = this.#afterClick(figure, cell);
    const isRepeat = next.cells === this.#selection?.cells;
    const named = this.#completedBy(next);
    const mayGrow = this.#choicesThrough(next).some(({ clicks }) => clicks.length > next.cells.length);
    if (named.length === 1 && (isRepeat || !mayGrow)) return this.play(named[0]);
    const cells = isRepeat ? next.cells.filter((other) => other !== cell) : next.cells;
    this.#selection = cells.length ? { figure, cells } : null;
    this.#label();
    // The prompt stays on the screen while it asks, and must not hide what it asks about.
    const bottom = this.#picture?.drawings[figure]?.cells[cell].getBoundingClientRect().bottom ?? 0;
    scrollBy(0, Math.max(0, bottom - this.prompt.getBoundingClientRect().top));
  }

  #cancel() {
    const first = this.#selection && this.#picture?.drawings[this.#selection.figure]?.cells[this.#selection.cells[0]];
    if (this.prompt.contains(document.activeElement)) first?.focus({ preventScroll: true });
    this.#selection = null;
    this.#label();
  }

  /** @param {Choice} choice */
  #wins = (choice) => this.#values?.moves[choice.move].winner === "first";

  #label() {
    const [scene, picture, selection] = [this.#scene, this.#picture, this.#selection];
    this.#showPrompt();
    if (!scene || !picture) return;
    picture.drawings.forEach((drawing, figure) => {
      drawing?.element.classList.toggle("choosing", selection?.figure === figure);
      drawing?.cells.forEach((button, cell) => this.#labelCell(button, scene.figures[figure], figure, cell));
    });
    picture.join("wins", (selection ? this.#choicesThrough(selection) : scene.choices).filter(this.#wins));
    for (const caption of picture.captions) caption.querySelectorAll(".badge").forEach((badge) => badge.remove());
    this.#values?.components.forEach(({ value, symbol }, part) => {
      const { name, figure } = scene.parts[part];
      const whose = name === scene.figures[figure].name ? "" : `${name}: `;
      const worth = symbol ? (symbol === "win" ? "wins at once" : "may go on for ever") : value && `value ${value}`;
      if (worth) picture.captions[figure].append(make("span", { className: "badge" }, whose + worth));
    });
  }

  /**
   * A star, like a value, is about the move that a click here would name, and no other.
   * @param {HTMLElement} button
   * @param {Figure} drawn
   * @param {number} figure
   * @param {number} cell
   */
  #labelCell(button, drawn, figure, cell) {
    const next = this.#afterClick(figure, cell);
    const isSelected = next.cells === this.#selection?.cells;
    const isOffered = !this.#selection || isSelected || next.cells.length > 1;
    const named = isOffered ? this.#completedBy(next) : [];
    const winning = named.filter(this.#wins).length;
    const star = winning === 0 ? "" : winning === named.length ? "★" : "☆";
    const value = named.length === 1 ? this.#values?.moves[named[0].move].value : null;
    /** @type {Element} */ (button.lastChild).textContent = star || (value ?? "");
    const outcome = { "": "", "★": ", wins", "☆": ", may win" }[star];
    button.ariaLabel = `${cellName(drawn, cell)}${named.length === 1 ? `: ${named[0].text}` : ""}${outcome}`;
    button.ariaPressed = isSelected ? "true" : null;
    button.classList.toggle("wins", star === "★");
    button.classList.toggle("selected", isSelected);
    button.classList.toggle("offered", isOffered && this.#choicesAt[figure][cell].length > 0);
  }

  #showPrompt() {
    const selection = this.#selection;
    this.prompt.classList.toggle("asking", selection !== null);
    if (!selection) return this.prompt.replaceChildren(this.#scene && this.#mayMove ? howToMove(this.#scene) : "");
    const named = this.#completedBy(selection);
    const buttons = named.map((choice) => make("button", {
      className: "primary", onclick: () => this.play(choice),
      onpointerenter: () => this.preview(choice), onpointerleave: () => this.preview(null),
    }, capitalised(choice.text) + (this.#wins(choice) ? " ★" : "")));
    const mayGrow = this.#choicesThrough(selection).some(({ clicks }) => clicks.length > selection.cells.length);
    const words = !mayGrow ? "Which move?" : named.length ? "Choose another to go with it, or:" : "Now choose the rest of the move.";
    this.prompt.replaceChildren(make("span", {}, words), ...buttons, make("button", { onclick: () => this.#cancel() }, "Cancel"));
  }
}
