// Runs one match: shows its position, takes the user's moves, and makes the computer's.

import { Errands, Failure } from "./api.js";
import { Board } from "./board.js";
import { capitalised, find, make } from "./dom.js";
import { LessonPanel } from "./lesson.js";
import { inOwnWords, Problem } from "./messages.js";
import { showHistory, showMoves } from "./move_lists.js";
import { rulesOn } from "./rules.js";
import { commandLine, progressBar } from "./widgets.js";

/** @import { Match } from "./match.js" */
/** @import { Choice, Scene, Values } from "./scene.js" */

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {Match} match
 * @param {Scene} scene
 */
function statusOf(match, { winner }) {
  const player = match.playerAt(winner ? Number(winner === "second") : undefined);
  if (winner) return player === "you" ? "You win!" : `${player} wins`;
  return match.isComputers() ? "Grundy is thinking…" : player === "you" ? "Your move" : `${player} to move`;
}

/**
 * @param {Match} match
 * @param {Scene} scene  Of a finished game.
 */
function endingOf(match, { winner }) {
  const turns = match.steps.length;
  if (turns === 0) return "This position has no move.";
  const hasWon = (turns % 2 === 1) === (winner === "first");
  return `${capitalised(match.playerAt(turns - 1))} made the last move${hasWon ? "" : ", which loses in misère play"}.`;
}

/**
 * @param {Match} match
 * @param {Scene} scene
 * @param {Values} values
 */
function outlookOf(match, { choices }, { winner, value, moves }) {
  const player = capitalised(match.playerAt(match.steps.length + Number(winner === "second")));
  const winning = choices.filter(({ move }) => moves[move].winner === "first");
  return [
    winner === "draw" ? "Best play goes on for ever." : `${player} can force a win.`,
    value !== null && `Each position has a value, which is 0 just when the player to move loses. This one has ${value}, ` +
      "and a small number shows the value that a move leaves.",
    winning.some(({ clicks }) => clicks.length === 1) && "A star marks a winning move.",
    winning.some(({ clicks }) => clicks.length > 1) && "A gold line joins the ends of a winning move.",
  ].filter(Boolean).join(" ");
}

export class Table {
  /** The list of moves, if the keyboard made the last one there. @type {Element | null} */
  #focusHome = null;
  /** @type {Match | null} */
  #match = null;
  /** Null until that of the match has come. @type {Scene | null} */
  #scene = null;
  #turns = new Errands();
  #valuations = new Errands();
  #hurry = new AbortController();
  /** The match as the computer's last move left it. @type {{match: Match, isGuess: boolean} | null} */
  #replied = null;
  #problem = new Problem();
  #progress = progressBar(() => this.#fail("cancelled"));
  #valueProgress = progressBar(() => part("values").click());
  #command = commandLine("");
  #board = new Board(part("board"), part("prompt"), (choice) => this.play(choice));
  #lesson = new LessonPanel(part("lesson"), this);

  /**
   * @param {(match: Match) => void} goOn  Asks to show the match that a move or an undo makes.
   * @param {(message: string) => void} onFailure
   */
  constructor(goOn, onFailure) {
    this.goOn = goOn;
    this.onFailure = onFailure;
    part("board").before(this.#problem.element, this.#progress.element);
    part("outlook").after(this.#valueProgress.element);
    part("table-end").append(this.#command);
    part("hint").onclick = () => this.#match && this.explain(this.#match.steps.length, null);
    part("move-now").onclick = () => {
      part("status").focus({ preventScroll: true });
      this.#hurry.abort();
    };
    part("undo").onclick = () => this.#match && this.#take(this.#match.steps.slice(0, Math.max(0, this.#match.lastOwnTurn)));
  }

  close() {
    this.#lesson.close();
    this.#stop();
  }

  #stop() {
    this.#turns.stop();
    this.#valuations.stop();
    this.#scene = null;
    this.#progress.element.hidden = this.#valueProgress.element.hidden = part("move-now").hidden = true;
  }

  /**
   * @param {Match} match
   * @param {Scene} [known]  Its scene, if that is at hand.
   */
  open(match, known) {
    // The computer's move must not take away a lesson that is being read.
    if (match === this.#replied?.match) this.#stop();
    else this.close();
    if (match.settings.sum !== this.#match?.settings.sum && !known) this.#clear("Setting up…");
    this.#match = match;
    part("board").ariaBusy = "true";
    // Until the scene has come, a click on one of the old moves would be lost.
    for (const move of part("move-list").querySelectorAll(".move")) move.setAttribute("disabled", "");
    this.#turns.start(async (signal) => {
      try {
        this.#scene = known ?? await match.scene(signal, this.#progress.show);
      } catch (error) {
        if (error instanceof Failure) return this.#fail(error.message);
        throw error;
      }
      this.#show(match, this.#scene);
      if (!this.#scene.winner && match.isComputers()) await this.#reply(match, this.#scene, signal);
    });
  }

  /** @param {Choice} choice */
  play(choice) {
    if (this.#match && this.#scene && !this.#match.isComputers()) this.#take([...this.#match.steps, choice.step]);
  }

  /** @param {Choice | null} choice */
  preview = (choice) => this.#board.preview(choice);
  /** @param {Choice | null} choice */
  suggest = (choice) => this.#board.suggest(choice);

  /**
   * @param {number} turn
   * @param {Choice | null} choice
   */
  explain(turn, choice) {
    if (this.#match) this.#lesson.open(this.#match, turn, choice);
  }

  /** @param {string[]} steps */
  #take(steps) {
    // The buttons are about to go, and the status keeps the keyboard's place until there are new ones.
    if (document.activeElement?.matches(":focus-visible:not(#undo)")) {
      this.#focusHome = document.activeElement.closest("#move-list");
      part("status").focus({ preventScroll: true });
    }
    if (this.#match) this.goOn(this.#match.withSteps(steps));
  }

  /**
   * @param {Match} match
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  async #reply(match, scene, signal) {
    this.#hurry = new AbortController();
    const timer = setTimeout(() => (part("move-now").hidden = signal.aborted), 2000);
    const [{ choice, isGuess }] = await Promise.all([match.reply(scene, signal, this.#hurry.signal), pause(300)])
      .finally(() => clearTimeout(timer));
    signal.throwIfAborted();
    this.suggest(choice);
    await pause(400); // Long enough to see the move.
    signal.throwIfAborted();
    this.#replied = { match: (this.#match ?? match).withSteps([...match.steps, choice.step]), isGuess };
    this.goOn(this.#replied.match);
  }

  /** @param {string} status */
  #clear(status) {
    Object.assign(part("status"), { textContent: status, className: "" });
    this.#board.show(null, false);
    this.#problem.clear();
    for (const id of ["rules", "why-over", "last-move", "outlook", "cautions"]) part(id).replaceChildren();
    for (const id of ["moves-card", "history-card", "ending", "guess", "hint"]) part(id).hidden = true;
    this.#command.hidden = true;
  }

  /** @param {string} message */
  #fail(message) {
    this.close();
    this.#clear("This game cannot be shown");
    this.#problem.show(message);
    this.onFailure(message);
    part("board").ariaBusy = "false";
    part("ending").hidden = find("#undo", HTMLButtonElement).disabled = !this.#match?.steps.length;
  }

  /**
   * @param {Match} match
   * @param {Scene} scene
   */
  #show(match, scene) {
    const mayMove = !scene.winner && !match.isComputers();
    this.#problem.clear();
    this.#progress.element.hidden = true;
    part("status").textContent = statusOf(match, scene);
    part("status").className = scene.winner ? "over" : mayMove ? "" : "thinking";
    part("guess").hidden = match !== this.#replied?.match || !this.#replied.isGuess;
    part("cautions").replaceChildren(...(scene.warnings ?? []).map((text) => make("p", { className: "warning" }, ...inOwnWords(text, part("table")))));
    part("ending").hidden = !scene.winner;
    part("why-over").textContent = scene.winner && endingOf(match, scene);
    part("moves-card").hidden = part("hint").hidden = this.#command.hidden = Boolean(scene.winner);
    find("#hint", HTMLButtonElement).disabled = !mayMove;
    if (match.lastOwnTurn < 0 && part("undo").matches(":focus-visible")) part("status").focus({ preventScroll: true });
    find("#undo", HTMLButtonElement).disabled = match.lastOwnTurn < 0;
    this.#board.show(scene, mayMove);
    part("board").ariaBusy = String(!scene.winner && !mayMove);
    showHistory(this, match, scene.history);
    this.showValues(match);
    this.#showNotes(match, scene);
    if (part("status").matches(":focus-visible")) {
      const stop = "button:enabled:not([tabindex='-1'])";
      const homes = scene.winner ? [part("ending")] : mayMove ? [this.#focusHome, part("board"), part("move-list")] : [];
      /** @type {HTMLElement | undefined} */ (homes.map((home) => home?.querySelector(stop)).find(Boolean))?.focus();
    }
  }

  /**
   * @param {Match} match  The same, but for whether it shows values.
   * @param {boolean} isAsked  Whether the user has just asked for them, and so waits for an answer.
   */
  showValues(match, isAsked = false) {
    const scene = this.#scene;
    this.#match = match;
    this.#valuations.stop();
    this.#valueProgress.element.hidden = true;
    if (!scene) return;
    const mayMove = !scene.winner && !match.isComputers();
    /** @type {(values: Values | null, words: string) => void} */
    const show = (values, words) => {
      part("outlook").textContent = words;
      this.#valueProgress.element.hidden = true;
      this.#board.showValues(values);
      showMoves(this, scene, mayMove, values);
    };
    const isWanted = Boolean(match.settings.values) && mayMove;
    show(null, isWanted ? "Working out the values…" : "");
    if (!isWanted) return;
    this.#valuations.start(async (signal) => {
      try {
        const values = await match.values(scene, signal, this.#valueProgress.show);
        show(values, outlookOf(match, scene, values));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        show(null, "Grundy cannot work out the values of this position, but you can play on. ");
        if (error.kind === "bad_input") part("outlook").append(...inOwnWords(error.message, part("outlook")));
        if (isAsked) part("outlook").scrollIntoView({ block: "nearest" });
      }
    });
  }

  /**
   * @param {Match} match
   * @param {Scene} scene
   */
  async #showNotes(match, { sum, figures }) {
    const { opponent, misere } = match.settings;
    const flags = [...match.options, ...(opponent === "perfect" ? [] : ["--against", opponent]), ...(match.isComputers() ? ["--first", "computer"] : [])];
    /** @type {Element} */ (this.#command.firstChild).textContent = ["grundy play", sum, ...flags].join(" ");
    const games = [...new Set(figures.map(({ game }) => game))].map((name) => figures.filter(({ game }) => game === name));
    const lines = await Promise.all(games.map(async (own) => {
      const whose = games.length > 1 ? `${capitalised(own.map(({ name }) => name).join(", "))}: ` : "";
      return whose + (await rulesOn(own[0])).join(" ");
    }));
    const goal = make("strong", {}, misere ? "Misère play: whoever cannot move wins, so the last move loses." : "Whoever cannot move loses.");
    if (this.#scene?.figures === figures) part("rules").replaceChildren([...lines, ""].join(games.length > 1 ? "\n" : " "), goal);
  }
}
