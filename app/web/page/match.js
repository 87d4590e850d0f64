// A game in progress is its start and the numbers of its moves. The server says what they mean.

import { ask, Failure } from "./api.js";

/** @import { Turn, Winner } from "./answers.js" */

/**
 * @typedef {object} Scene
 * @property {string[]} history  Each move so far, in words.
 * @property {Turn | null} turn  Null once nothing is left to show.
 * @property {number | null} winner  The number of a turn of the winner's, once the game is over.
 */

export class Match {
  /** @type {Map<string, Turn>} */
  #turns = new Map();

  /**
   * @param {Record<string, string>} settings
   * @param {Record<string, string>} files
   */
  constructor(settings, files) {
    this.settings = settings;
    this.files = files;
    /** Each is the place of a move in its turn's list, with `m` if it is mirrored. */
    this.moves = settings.moves.split("-").filter(Boolean);
  }

  get options() {
    return this.settings.misere ? ["--misere"] : [];
  }

  /** @param {number} turn  Counted from 0. */
  isComputers(turn) {
    const { opponent, starts } = this.settings;
    return opponent !== "person" && (turn % 2 === 0) === (starts === "opponent");
  }

  /** @param {number} turn */
  playerAt(turn) {
    if (this.settings.opponent === "person") return `Player ${turn % 2 + 1}`;
    return this.isComputers(turn) ? "Grundy" : "You";
  }

  /** How many moves stand after an undo, which goes back to a person's turn; -1 if none can. */
  get lengthAfterUndo() {
    return this.moves.findLastIndex((_, turn) => !this.isComputers(turn));
  }

  /**
   * Replays the moves.
   * @param {AbortSignal} signal
   * @param {(standing: import("./api.js").Standing) => void} onProgress
   * @returns {Promise<Scene>}
   */
  async scene(signal, onProgress) {
    const moves = [...this.moves];
    /** @type {string[]} */
    const history = [];
    for (let sum = this.settings.sum; ;) {
      const now = history.length;
      const replies = now === moves.length && this.isComputers(now);
      const words = [sum, ...this.options, ...(replies ? ["--reply", this.settings.opponent] : [])];
      /** @type {Turn} */
      const turn = (replies ? undefined : this.#turns.get(sum)) ??
        await ask("turn", { words, files: this.files }, signal, onProgress);
      this.#turns.set(sum, turn);
      const winnerBy = (/** @type {Winner | null} */ winner) => (winner === "first" ? now : now + 1);
      if (now === moves.length) {
        return { history, turn, winner: turn.after.length ? null : winnerBy(turn.solve.winner) };
      }

      const index = parseInt(moves[now]);
      const move = turn.moves.moves[index];
      if (!move) {
        throw new Failure("bad_input", `move ${now + 1} in the address is not legal; start a new game`);
      }
      history.push(move.text);
      const mirror = moves[now].endsWith("m") ? turn.layouts[Number(move.component)].gestures
        .find((gesture) => gesture.move === index && gesture.mirrored) : undefined;
      const after = mirror?.mirrored ?? turn.after[index];
      if (after === null) return { history, turn: null, winner: winnerBy(move.winner) };
      sum = after;
    }
  }
}
