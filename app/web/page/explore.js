import { fillForm, readForm, writeAddress } from "./address.js";
import { ask, Errands, Failure } from "./api.js";
import { capitalised, find, make, note } from "./dom.js";
import { Editor } from "./editor.js";
import { guessPanel, periodPanel, plotPanel, tablePanel } from "./panels.js";
import { commandLine, exampleLinks, families, progressBar, rulesOf, shellLine } from "./widgets.js";

const defaults = {
  game: "kayles", misere: "", to: "99", plot: "179", fold: "", losing: "", search: "10000", check: "",
  text: "",
};

const examples = {
  Kayles: { game: "kayles" },
  "Dawson's chess": { game: "dawson", plot: "679", fold: "34" },
  "Take 1, 3 or 4": { game: "sub:1,3,4", plot: "60" },
  "Take a square": { game: "sub:squares", plot: "20000" },
  "Grundy's game": { game: "grundy", plot: "50000" },
  Wythoff: { game: "wythoff", to: "12", plot: "120", losing: "1" },
  "A graph": { game: "graph:graph.txt", to: "" },
  "Your own rules": { game: "rules.lua", search: "2000" },
};

const form = find("#explore-form", HTMLFormElement);
const problem = find("#explore .problem", HTMLElement);
const editor = new Editor(find("#explore .editor-place", HTMLElement), explore);
const errands = new Errands();

/** @typedef {Record<string, string>} Fields */

/** A question about the game, and the card that shows its answer. */
class Panel {
  #answer = make("div", { className: "answer" });
  #command = make("div");
  #progress = progressBar(cancel);
  /** The question whose answer is on show. */
  #shown = "";

  /**
   * @param {string} route
   * @param {(fields: Fields) => string[]} optionsOf
   * @param {(answer: any) => HTMLElement[]} render
   * @param {(words: string[]) => string[]} commandOf
   */
  constructor(route, optionsOf, render, commandOf = (words) => [route, ...words]) {
    this.route = route;
    this.optionsOf = optionsOf;
    this.render = render;
    this.commandOf = commandOf;
    this.element = find(`#${route}-panel`, HTMLElement);
    this.element.append(this.#progress.element, this.#answer, this.#command);
  }

  /**
   * Greys the answer if it is to another question, and returns the work that renews it.
   * @param {Fields} fields
   */
  prepare(fields) {
    const words = [fields.game, ...this.optionsOf(fields), ...(fields.misere ? ["--misere"] : [])];
    const question = { words, files: editor.files };
    const key = JSON.stringify(question);
    this.element.ariaBusy = String(key !== this.#shown);
    this.#command.replaceChildren(commandLine(shellLine(["grundy", ...this.commandOf(words)])));
    return async (/** @type {AbortSignal} */ signal) => {
      if (key === this.#shown) return;
      try {
        this.show(this.render(await ask(this.route, question, signal, this.#progress.show)));
        this.#shown = key;
      } finally {
        this.#progress.element.hidden = true;
      }
    };
  }

  /** @param {HTMLElement[]} content */
  show(content) {
    this.#shown = "";
    this.#answer.replaceChildren(...content);
    this.element.ariaBusy = "false";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
const option = (name, value) => (value ? [name, value] : []);

// The quickest first.
const panels = [
  new Panel("table", ({ to }) => option("--to", to), tablePanel),
  new Panel("plot",
    ({ plot, fold, losing }) => [...option("--to", plot), ...option("--fold", fold), ...(losing ? ["--losing"] : [])],
    plotPanel, (words) => ["table", ...words, "--plot", "plot.svg"]),
  new Panel("period", ({ search }) => option("--to", search), periodPanel),
  new Panel("guess", ({ check }) => option("--to", check), guessPanel),
];

/** @param {string} text */
function abandonPanels(text) {
  for (const panel of panels) if (panel.element.ariaBusy === "true") panel.show([note(text)]);
}

function cancel() {
  errands.stop();
  abandonPanels("Cancelled.");
}

/** @param {Failure} failure */
function showProblem(failure) {
  problem.textContent = capitalised(failure.message);
  problem.hidden = false;
  editor.markError(failure.message);
  abandonPanels("No answer: see the message above.");
}

function explore() {
  const fields = readForm(form);
  editor.open(fields.game);
  writeAddress("explore", { ...fields, text: editor.text }, defaults);
  const renewals = panels.map((panel) => panel.prepare(fields));
  errands.start(async (signal) => {
    find("#explore .rules", HTMLElement).textContent = await rulesOf([fields.game]);
    problem.hidden = true;
    for (const [index, panel] of panels.entries()) {
      try {
        await renewals[index](signal);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        // What spoils the table, or lies in the rules, spoils the rest too.
        const isGeneral = index === 0 ? error.kind !== "out_of_reach" : /, line \d/.test(error.message);
        if (isGeneral) return showProblem(error);
        panel.show([note(capitalised(error.message))]);
      }
    }
  });
}

/** @param {Fields} fields */
export function open(fields) {
  const settings = { ...defaults, ...fields };
  fillForm(form, settings);
  editor.open(settings.game, settings.text);
  explore();
}

export function close() {
  errands.stop();
}

find("#explore .examples", HTMLElement).append(...exampleLinks("explore", examples));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  explore();
});
find("#explore", HTMLElement).addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) form.requestSubmit();
});
families.then((known) => find("#game-names", HTMLElement).append(...known
  .filter(({ notation }) => !notation.includes("FILE"))
  .map(({ example, rules }) => make("option", { value: example.split(" ")[0] }, rules))));
