// The shapes of the server's answers. Numbers that may pass 2^53 are decimal strings.

/** @typedef {"first" | "second" | "draw"} Winner */

/**
 * @typedef {object} Move
 * @property {string} component
 * @property {string} text
 * @property {string | null} value  Of the whole sum afterwards.
 * @property {Winner | null} winner  `first` is whoever makes the move.
 */

/**
 * @typedef {object} Gesture
 * @property {number} move
 * @property {[number, number]} ends
 * @property {number[]} touched
 * @property {string | null} [mirrored]  In place of the move's own `after`.
 */

/** @typedef {{noun: string, shape: string, cells: string, columns: number, gestures: Gesture[]}} Layout */
/** @typedef {{game: string, position: string, value: string | null, symbol?: string}} Component */

/**
 * @typedef {object} Turn
 * @property {string} sum
 * @property {{winner: Winner, value: string | null, components: Component[]}} solve
 * @property {{moves: Move[]}} moves
 * @property {(string | null)[]} after
 * @property {Layout[]} layouts
 * @property {number} [reply]
 */

/** @typedef {(number | null)[]} Row */
/** @typedef {{values: Row | Row[] | Row[][], vertices?: string[], winners?: Winner[]}} Table */
/** @typedef {{period: string, preperiod: string, saltus: string}} Repetition */

/**
 * @typedef {Repetition & {proved: boolean, theorem: string, computed_to: string,
 *   seen: Repetition | null}} Period
 */

/**
 * @typedef {object} Guess
 * @property {"value" | "losing"} about
 * @property {string} formula
 * @property {boolean} proved
 * @property {string} fitted_to
 * @property {string} checked_to
 * @property {string} holds_from
 * @property {string | null} theorem
 */

/** @typedef {{guesses: Guess[], computed_to: string, first_losing: string[]}} Guesses */

export {};
