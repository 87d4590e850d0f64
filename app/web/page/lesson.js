// Shows why a move wins or loses. The words, numbers and examples are all the library's.

import { Errands, Failure } from "./api.js";
import { capitalised, find, make, note } from "./dom.js";
import { inOwnWords } from "./messages.js";
import { Picture } from "./picture.js";
import { progressBar, smallButton } from "./widgets.js";

/** @import { Match } from "./match.js" */
/** @import { Choice, Columns, Example, Lesson, Point } from "./scene.js" */

/**
 * @param {Columns} columns
 * @param {number} largest  Of the numbers in all tables of the point, so that they are equally wide.
 */
function binaryTable({ caption, terms, unbalanced }, largest) {
  const worths = [...largest.toString(2)].map((_, place) => 2 ** place).reverse();
  /**
   * @param {string} name
   * @param {string} number
   * @param {(worth: number) => HTMLElement} cellOf
   */
  const row = (name, number, cellOf) => make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, number),
    ...worths.map((worth) => Object.assign(cellOf(worth), { className: unbalanced.includes(worth) ? "bit odd" : "bit" })));
  const digit = (/** @type {number} */ value, /** @type {number} */ worth) => make("td", {}, value & worth ? make("b", {}, "1") : "0");
  return make("table", { className: "binary" },
    make("thead", {}, row(caption || "Column", "", (worth) => make("th", { scope: "col" }, String(worth)))),
    make("tbody", {}, ...terms.map(({ name, value }) => row(capitalised(name), String(value), (worth) => digit(value, worth)))),
    make("tfoot", {}, row("Balanced", "", (worth) => make("td", {}, unbalanced.includes(worth) ? "no" : "yes"))));
}

/**
 * The numbers up to the largest that a move leaves, among which the mex is the first gap.
 * @param {Example[]} examples
 * @param {(example: Example, ...content: (Node | string)[]) => HTMLElement} buttonFor
 */
function mexStrip(examples, buttonFor) {
  const gap = examples.findIndex(({ value }, place) => value !== place);
  const mex = gap < 0 ? examples.length : gap;
  /** @type {HTMLElement[]} */
  const items = examples.map((example) =>
    Object.assign(buttonFor(example, String(example.value)), { ariaLabel: `${example.value} is left by: ${example.move.text}` }));
  items.splice(mex, 0, make("span", { className: "mex" }, `${mex} is missing`));
  return make("div", { className: "strip" }, ...items);
}

export class LessonPanel {
  #errands = new Errands();
  #title = make("h2", { tabIndex: -1 });
  #body = make("div", { className: "lesson-body" });
  #progress = progressBar(() => this.close());
  /** @type {Element | null} */
  #opener = null;

  /**
   * @param {HTMLElement} element
   * @param {{suggest: (choice: Choice | null) => void, play: (choice: Choice) => void}} table
   */
  constructor(element, table) {
    this.element = element;
    this.table = table;
    const heading = make("div", { className: "heading" }, this.#title, smallButton("Close", "Close the explanation", () => this.close()));
    element.append(heading, this.#progress.element, this.#body);
    element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  close() {
    this.#errands.stop();
    // The button may be gone, and Safari gives a tapped one no focus.
    const home = this.#opener instanceof HTMLButtonElement && this.#opener.isConnected ? this.#opener : find("#status", HTMLElement);
    if (this.element.contains(document.activeElement)) home.focus();
    this.element.hidden = true;
    this.#body.replaceChildren();
    this.table.suggest(null);
  }

  /**
   * @param {Match} match
   * @param {number} turn
   * @param {Choice | null} choice  Null for a best one.
   */
  open(match, turn, choice) {
    this.#opener = document.activeElement;
    this.element.hidden = false;
    this.element.ariaBusy = "true";
    this.#title.textContent = choice ? capitalised(choice.text) : "Hint";
    this.#body.replaceChildren(note("Thinking…"));
    this.#progress.element.hidden = true;
    this.#title.focus({ preventScroll: true });
    const { top } = this.element.getBoundingClientRect();
    const reveal = () => (top < 0 || top > innerHeight / 2) && this.element.scrollIntoView({ block: "start" });
    reveal();
    this.#errands.start(async (signal) => {
      try {
        this.#show(await match.why(turn, choice?.step ?? null, signal, this.#progress.show), match, turn);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const words = error.kind.startsWith("out_of")
          ? ["This position is too large to solve, so Grundy cannot say. Ask again later in the game."]
          : inOwnWords(error.message, this.#body);
        this.#body.replaceChildren(make("p", { className: "warning", role: "alert" }, ...words));
      }
      this.#progress.element.hidden = true;
      this.element.ariaBusy = "false";
      reveal(); // Only now may the page be long enough to scroll that far.
    });
  }

  /** @param {Choice} choice */
  #play(choice) {
    this.table.play(choice);
    find("#table", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Lesson} lesson
   * @param {Match} match
   * @param {number} turn
   */
  #show({ move, winner, verdict, points, scene }, match, turn) {
    const isDue = move !== null && turn === match.steps.length && !match.isComputers();
    if (move) this.#title.textContent = capitalised(isDue ? move.text : `${match.playerAt(turn)}: ${move.text}`);
    this.table.suggest(isDue ? move : null);

    const width = this.#body.clientWidth - 32;
    const picture = new Picture(scene, { width, least: 24, most: 34 });
    for (const drawing of picture.drawings) drawing?.element.style.setProperty("zoom", String(Math.min(1, width / drawing.plan.width)));
    const usual = move ? "After the move" : "The position";
    const key = make("p", { className: "key note", ariaLive: "polite" }, usual);
    const replier = move ? turn + 1 : turn;
    /** @param {Example} example */
    const illustrate = ({ move: first, answer }) => {
      const shown = Object.entries({ "first-move": first, "second-move": answer });
      for (const [className, choice] of shown) picture.mark(className, choice);
      key.replaceChildren(`${usual}, and what may follow:`, ...shown.flatMap(([className, choice], later) => (choice
        ? [make("span", { className }, capitalised(`${later ? "then " : ""}${match.playerAt(replier + later)}: ${choice.text}`))] : [])));
    };
    const view = make("div", { className: "picture", ariaHidden: "true" }, ...picture.elements);
    const outcome = { first: "good", second: "bad", draw: "even" }[winner];
    this.#body.replaceChildren(
      make("p", { className: `verdict ${outcome}`, role: "status" }, verdict),
      ...(isDue ? [make("button", { onclick: () => this.#play(move) }, "Play this move")] : []),
      make("div", { className: "illustration" }, view, key),
      ...points.map((point) => this.#section(point, illustrate)));
    const opening = points[0].kind === "mex" ? null : points[0].examples[0];
    if (!opening) return;
    illustrate(opening);
    this.#body.querySelector("[aria-pressed]")?.setAttribute("aria-pressed", "true");
  }

  /**
   * @param {Point} point
   * @param {(example: Example) => void} illustrate
   */
  #section({ kind, title, text, upshot, tables, examples }, illustrate) {
    /** @type {(example: Example, ...content: (Node | string)[]) => HTMLElement} */
    const buttonFor = (example, ...content) => {
      const button = make("button", { ariaPressed: "false" }, ...content);
      button.onclick = () => {
        for (const other of this.#body.querySelectorAll("[aria-pressed]")) other.ariaPressed = String(other === button);
        illustrate(example);
        this.#body.querySelector(".illustration")?.scrollIntoView({ block: "nearest" });
      };
      return button;
    };
    const largest = Math.max(1, ...tables.flatMap(({ terms }) => terms.map(({ value }) => value)));
    const cases = examples.map((example) => buttonFor(example, capitalised(example.move.text),
      ...(kind === "answer" ? [] : [make("span", { className: "note" }, example.answer ? `Answer: ${example.answer.text}` : "That is the last move, and loses.")])));
    const shown = kind === "mex" ? [mexStrip(examples, buttonFor), note("Choose a number to see a move that leaves it.")]
      : cases.length ? [make("div", { className: "cases" }, ...cases)] : [];
    return make("div", { className: `point ${kind}-point` }, make("h3", {}, title), make("p", {}, text),
      ...tables.map((table) => binaryTable(table, largest)), ...shown, ...(upshot ? [make("p", {}, upshot)] : []));
  }
}
