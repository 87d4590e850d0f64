// Explore's questions about sums: who wins one, how many lose, and how they add up in misère play.

import { addressOf } from "./address.js";
import { Failure } from "./api.js";
import { capitalised, grouped, make, note } from "./dom.js";
import { convention, counted, facts, inTens, option, scroller, table, toggle, verdict } from "./parts.js";
import { Picture } from "./picture.js";

/** @import { Counts, Quotient, Solution } from "./answers.js" */
/** @import { Context, Topic } from "./panel.js" */
/** @import { Scene } from "./scene.js" */

const winners = { first: "The first player wins", second: "The second player wins", draw: "It is a draw" };
const mostItems = 300;

/** @param {Context} context */
const sumOf = ({ subject, fields }) => `${subject.game} ${fields.position}`.trim();

/**
 * A board or a graph also comes with Play's scene of it, unless it is too large to play.
 * @param {Context} context
 */
async function loadPosition(context) {
  const solution = await context.ask("solve", context.words);
  if (!context.subject.isBoard) return solution;
  const scene = await context.ask("turn", [sumOf(context)]).catch((error) => {
    if (!(error instanceof Failure)) throw error;
  });
  return { ...solution, scene };
}

/**
 * @param {Scene | undefined} scene
 * @param {HTMLElement} place
 */
function drawingOf(scene, place) {
  if (!scene?.figures.some(({ shape }) => shape)) return [];
  const { elements } = new Picture(scene, { width: place.clientWidth - 32, least: 40, most: 40 });
  return [scroller("The position", "picture", ...elements)];
}

/** @type {Topic} */
export const positionTopic = {
  route: "solve",
  words({ subject: { game, isFamily, samplePosition, numbers }, fields }) {
    if (!fields.position && (samplePosition || isFamily)) return "blank";
    const member = fields.position.split(/[\s,]+/).map((word, i) => (word.includes("=") ? word : `${numbers[i]}=${word}`));
    const sum = isFamily ? [game, "--at", member.join(",")] : [game, ...fields.position.split(/\s+/).filter(Boolean)];
    return [...sum, ...toggle("--trust-guess", fields.trustposition), ...convention(fields)];
  },
  load: loadPosition,
  render(/** @type {Solution & {scene?: Scene}} */ answer, context) {
    const { winner, value, proved, winning_moves: moves, winning_move_count: count, scene } = answer;
    const { subject, fields, place } = context;
    const play = addressOf("play", { sum: sumOf(context), misere: fields.misere || undefined, counts: fields.counts || undefined });
    const listed = moves ?? [];
    const sentences = [value === null ? "" : `Its value is ${value}.`, count && count !== "0" ? `It has ${counted(count, "winning move")}.` : "",
      listed.length < Number(count) ? `Here are ${listed.length}.` : ""];
    return [
      verdict(winners[winner], proved ? "proved" : "not proved"),
      make("p", {}, sentences.join(" ")),
      ...drawingOf(scene, place),
      ...(listed.length ? [make("ul", { className: "moves" }, ...listed.map(({ text }) => make("li", {}, capitalised(text))))] : []),
      ...(subject.isFamily ? [] : [make("a", { href: play, className: "button" }, "Play it")]),
    ];
  },
};

/** @type {Topic} */
export const countTopic = {
  route: "count",
  words({ subject: { tabled, isGraph, isList }, fields }) {
    if (!tabled || isList) return null;
    return [tabled, ...option("--range", isGraph ? "" : fields.range), ...option("--heaps", fields.heaps), ...option("--mod", fields.mod),
      ...toggle("--unordered", fields.unordered), ...toggle("--trust-guess", fields.trustcount), ...convention(fields)];
  },
  render(/** @type {Counts} */ answer) {
    /** @type {[string, string][]} */
    const counts = [["First player loses", answer.losing_count], ["First player wins", answer.winning_count],
      ["Drawn", answer.draw_count], ["In all", answer.total_count]];
    return [
      verdict(answer.modulus ? `Modulo ${answer.modulus}` : "Starting positions", answer.proved ? "proved" : "not proved"),
      facts(counts.filter(([name, count]) => name !== "Drawn" || count !== "0")),
    ];
  },
};

/**
 * An element or a relation, with its powers raised.
 * @param {string} text
 */
const withPowers = (text) => text.replace(/\^(\d+)/g, (_, power) => [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join(""));

/** @param {string[]} items */
const listOf = (items) => items.map((item) => withPowers(item).replaceAll(" ", "\u00a0")).join(", ") || "none";

/** @param {Quotient} answer */
function classTable({ pretending, positions, p_portion: losing }) {
  const cells = pretending.slice(0, mostItems).map((name) => make("td", { className: losing.includes(name) ? "zero" : "" }, withPowers(name)));
  if (!positions) return inTens("heap", cells);
  return table(["position", "class"], cells.map((cell, i) => [positions[i].replace(/^('.*?'|\S+) /, ""), cell]));
}

/** @type {Topic} */
export const quotientTopic = {
  route: "quotient",
  showsPartial: true,
  words: ({ subject: { tabled, isGraph, isList }, fields }) =>
    (tabled && !isList ? [tabled, ...option("--to", isGraph ? "" : fields.heapsto)] : null),
  render(/** @type {Quotient} */ answer) {
    if (answer.pretending.length === 0) return [note("The game has no position that small.")];
    const scope = answer.proved ? "the whole game" : answer.computed_to ? `sums of positions up to ${answer.computed_to}` : "sums of these positions";
    const ending = answer.proved ? `The classes repeat with period ${answer.period} from heap ${answer.preperiod} on.`
      : answer.computed_to ? "Larger positions may split these classes." : "";
    return [
      verdict(`Order ${grouped(answer.order)}, for ${scope}`, "proved"),
      note(`Multiply the classes of a sum's parts. In misère play it loses if the product is a losing class. ${ending}`),
      scroller("Presentation", "", facts([["Generators", listOf(answer.presentation.generators)],
        ["Relations", listOf(answer.presentation.relations)], ["Losing classes", listOf(answer.p_portion)]])),
      scroller("Classes", answer.positions ? "values narrow" : "values", classTable(answer)),
      ...(answer.pretending.length > mostItems ? [note(`These are the first ${mostItems}. Save gives them all.`)] : []),
    ];
  },
  file: (answer) => ({ name: "quotient.json", content: `${JSON.stringify(answer)}\n` }),
};
