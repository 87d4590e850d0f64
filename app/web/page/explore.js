// The Explore view: a game, and a card for each question about it.

import { addressOf, fillForm, readForm, writeAddress } from "./address.js";
import { ask, Failure } from "./api.js";
import { find, make } from "./dom.js";
import { Editor } from "./editor.js";
import { examples } from "./explore_examples.js";
import { filesIn } from "./files.js";
import { claimTopic, formulaTopic, periodTopic } from "./formulas.js";
import { Job } from "./job.js";
import { inOwnWords, Problem } from "./messages.js";
import { Panel } from "./panel.js";
import { option, toggle } from "./parts.js";
import { inputFormats, programTopic } from "./program.js";
import { asPosition, seenWith, stemOf, subjectOf } from "./subject.js";
import { countTopic, positionTopic, quotientTopic } from "./sums.js";
import { pictureTopic, valuesTopic } from "./values.js";
import { families, smallButton } from "./widgets.js";

/** @import { Subject } from "./subject.js" */
/** @typedef {Record<string, string>} Fields */

const view = find("#explore", HTMLElement);
const form = find("#explore-form", HTMLFormElement);
const catalogue = find("#catalogue", HTMLSelectElement);
const defaults = { ...readForm(form), game: "kayles", text: "" };
/** The fields that mean the same for any game. The others are kept for each game. */
const generalFields = ["game", "misere", "lang", "cases", "first", "second", "draw"];

const problem = new Problem();
const editor = new Editor(find("#explore .editor-place", HTMLElement), () => explore());
const gameJob = new Job("Game", showSubject);
// The cheapest first.
const panels = [valuesTopic, pictureTopic, positionTopic, countTopic, periodTopic, claimTopic, formulaTopic, programTopic, quotientTopic]
  .map((topic) => new Panel(topic, showFault));
const [tablePanel, picturePanel] = panels;

/** @type {Subject | undefined} */
let subject;
/** @type {Failure | undefined} Why there is no subject. */
let refusal;
/** The game that the fields and the editor are for. */
let game = "";
/** Whether the address holds a game that is still being typed. */
let isTypingGame = false;
/** @type {Map<string, Fields>} */
const fieldsByGame = new Map();
/** @type {Panel | undefined} */
let panelToReveal;

/** @param {string} notation */
const kindOf = (notation) => [stemOf(notation), filesIn(notation), notation.match(/\{.*?\}/g)].join(" ");

/** @param {Fields} fields */
function graphFlags({ counts, format }) {
  const hasGraph = filesIn(game).some((name) => !/\.lua$/i.test(name));
  find("#explore .graph-fields", HTMLElement).hidden = !hasGraph;
  return hasGraph ? [...toggle("--edge-counts", counts), ...option("--graph-format", format)] : [];
}

/** Gives a game of another kind its own fields, as they were last left. */
function switchGame() {
  const fields = readForm(form);
  if (kindOf(fields.game) !== kindOf(game)) {
    fieldsByGame.set(kindOf(game), fields);
    const general = Object.fromEntries(generalFields.map((name) => [name, fields[name]]));
    fillForm(form, { ...defaults, ...fieldsByGame.get(kindOf(fields.game)), ...general });
  }
  game = fields.game;
  editor.open(game);
}

/**
 * Writes the fields into the address. A new game is always a step for Back.
 * @param {"push" | "replace"} how
 */
function record(how = "replace") {
  const fields = readForm(form);
  const isNewGame = fields.game !== game;
  const text = filesIn(fields.game)[0] === filesIn(game)[0] ? editor.text : "";
  writeAddress("explore", { ...fields, text }, defaults, isNewGame && !isTypingGame ? "push" : how);
  isTypingGame ||= isNewGame;
}

function explore() {
  record();
  if (readForm(form).game !== game) switchGame();
  isTypingGame = false;
  record();
  if (catalogue.value !== game) catalogue.value = "";
  const { files } = editor;
  const flags = graphFlags(readForm(form));
  const isNew = gameJob.pose([game, files, flags], async (signal, onProgress) => {
    const describe = (/** @type {string} */ notation) => ask("describe", { words: [notation, ...flags], files }, signal, onProgress);
    if (!game) throw new Failure("bad_input", "name a game, or choose an example");
    try {
      const found = await subjectOf(game, await describe(game));
      if (!signal.aborted) subject = found;
    } catch (error) {
      const parts = error instanceof Failure && asPosition(game);
      if (!parts) throw error;
      await describe(parts.game); // If it fails too, it says better why.
      game = parts.game;
      change(parts, "replace");
    }
  });
  if (!isNew) return poseQuestions();
  subject = refusal = undefined;
  for (const panel of panels) panel.hold();
}

/**
 * Fills fields for the user, and shows the card of the last. Back restores what they held.
 * @param {Fields} changed
 * @param {"push" | "replace"} how
 */
function change(changed, how = "push") {
  fillForm(form, { ...readForm(form), ...changed });
  record(how);
  const last = form.elements.namedItem(Object.keys(changed).at(-1) ?? "");
  panelToReveal = panels.find(({ element }) => last instanceof Node && element.contains(last) && !element.contains(document.activeElement));
  explore();
}

/** @param {Failure} [failure] */
function showSubject(failure) {
  refusal = failure;
  const warnings = find("#explore .warnings", HTMLElement);
  warnings.replaceChildren(...(subject?.warnings ?? []).map((text) => make("p", { className: "warning" }, ...inOwnWords(text, warnings))));
  if (subject) offerFormats(subject);
  poseQuestions();
  const rules = find("#explore .rules", HTMLElement);
  rules.replaceChildren(...(subject?.introduction ? inOwnWords(subject.introduction, rules) : []));
}

/** @param {Subject} known */
function fitFields(known) {
  const { numbers, usual, isGraph, isFamily, isList, axes } = known;
  const [first = "n"] = numbers;
  const sample = isFamily ? numbers.map((name) => `${name}=5`).join(",") : known.samplePosition;
  /** @type {Fields} */
  const hints = {
    ...usual,
    claim: `such as ${isList ? "xor(h)" : numbers.length > 1 ? numbers.join(" ~ ") : `${first} % 4`}`,
    position: isGraph ? "a vertex, or several" : sample ? `such as ${sample}` : "the start",
  };
  for (const input of view.querySelectorAll("input[placeholder]")) {
    if (!(input instanceof HTMLInputElement)) continue;
    input.dataset.hint ??= input.placeholder;
    input.placeholder = hints[input.name] || input.dataset.hint;
  }
  view.classList.toggle("on-a-graph", isGraph);
  view.classList.toggle("on-a-heap", axes.length === 1);
}

/** @param {Subject} known */
function offerFormats(known) {
  find("#explore .formats", HTMLElement).replaceChildren(...inputFormats(known).map(([name, input]) =>
    smallButton(name, `${name}: ${input}`, () => change({ input }))));
}

function poseQuestions() {
  if (subject) {
    const typed = readForm(form);
    const seen = seenWith(subject, typed);
    fitFields(seen);
    const fields = Object.fromEntries(Object.entries(typed).map(([name, value]) => [name, value || (seen.usual[name] ?? "")]));
    const setting = { subject: seen, fields, files: editor.files, flags: graphFlags(typed), change };
    for (const panel of panels) panel.pose(setting);
    panelToReveal?.reveal();
    panelToReveal = undefined;
  }
  if (subject || refusal) showFault();
}

/**
 * A fault in the game or in its file is shown beside them, and spares the other questions. Their
 * cards keep their room, so that a half-typed line does not move the page.
 */
function showFault() {
  const isInAFile = (/** @type {Panel} */ { failure }) =>
    filesIn(game).some((name) => [`'${name}', line`, `'${name}':`].some((place) => failure?.message.includes(place)));
  const fault = refusal ?? panels.find(isInAFile)?.failure;
  if (fault) problem.show(fault.message);
  else problem.clear();
  editor.markError(fault?.message ?? "");
  const isHopeless = Boolean(refusal) || isInAFile(tablePanel);
  for (const panel of isHopeless ? panels : []) {
    const mayBeAnswered = subject && (panel === tablePanel || panel.topic === positionTopic);
    if (!mayBeAnswered) panel.hold();
  }
  const isMended = view.classList.contains("is-refused") && !isHopeless;
  view.classList.toggle("is-refused", isHopeless);
  if (isMended) poseQuestions(); // Rules that ran out of time may pass when they are asked again.
}

/** @param {Fields} fields */
export function open(fields) {
  if (game) fieldsByGame.set(kindOf(game), readForm(form));
  fillForm(form, { ...defaults, ...fields });
  ({ game } = readForm(form));
  isTypingGame = false;
  editor.open(game, fields.text);
  // In one column they would keep the answers off the screen.
  if (getComputedStyle(form).position !== "sticky") find("#explore-form > details", HTMLDetailsElement).open = false;
  explore();
}

export function close() {
  gameJob.pause();
  for (const panel of panels) panel.job.pause();
}

gameJob.isWanted = true;
editor.place.after(problem.element);
find("#explore .jumps", HTMLElement).append(...[...view.querySelectorAll("section")]
  .flatMap((element) => panels.filter((panel) => panel.element === element).map(({ jump }) => jump)));
find("#explore .examples", HTMLElement).append(...Object.entries(examples)
  .map(([name, fields]) => make("a", { href: addressOf("explore", fields) }, name)));
find("#explore .own-rules", HTMLElement).addEventListener("click", () => change({ game: "rules.lua" }));
catalogue.addEventListener("change", () => change({ game: catalogue.value }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (refusal) gameJob.forget();
  explore();
});
const isField = (/** @type {Event} */ { target }) => (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.name;
view.addEventListener("change", (event) => isField(event) && explore());
view.addEventListener("input", (event) => isField(event) && record());

let pictureWidth = 0;
new ResizeObserver(([{ contentRect: { width } }]) => {
  if (width === 0) return;
  if (pictureWidth && Math.abs(width - pictureWidth) < 30) return;
  if (picturePanel.job.state === "ended" && !picturePanel.failure) picturePanel.again();
  pictureWidth = width;
}).observe(picturePanel.element);

families.then((known) => catalogue.append(...known.filter(({ notation }) => notation !== "FILE.lua").map(({ notation, example }) =>
  new Option(notation, example.split(" ")[0].replaceAll("'", "").replace(/examples.*/, notation.startsWith("hackenbush") ? "bush.txt" : "graph.txt")))));
