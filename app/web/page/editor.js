// The editor of the files that a game names. It is CodeMirror, or a text area in a build without it.

/** @import {} from "codemirror/addon/edit/matchbrackets" */

import { make } from "./dom.js";
import { adoptFile, filesIn, lineIn, readFile, replaceFile, writeFile } from "./files.js";
import { saveFile, smallButton } from "./widgets.js";

const pauseMilliseconds = 700;
const longestTextInAddress = 20000;

const calls = {
  "function moves(n)": "Grundy calls it with a position. Write moves(a, b) for a pair, or moves(...) for a list.",
  "move(n - 1)": "One move, by the position that it leaves.",
  "split(a, b)": "A move that leaves several independent parts.",
  "win()": "A move that wins at once.",
  "function legal(n)": "Optional: whether these numbers are a position.",
  "param.k": "The number in the game's name, as in rules.lua:k=3.",
  "//   ~=   ~": "Division that rounds down, not equal, and XOR.",
  "gcd, isqrt, is_prime, popcount, divisors": "At hand, as are math, table and string.",
};

/** @param {string} name */
function helpFor(name) {
  if (["graph.txt", "bush.txt"].includes(name)) return [make("p", { className: "note" }, "One edge a line: the names of its two ends.")];
  if (!/\.lua$/i.test(name)) return [];
  const entries = Object.entries(calls).flatMap(([call, meaning]) =>
    [make("dt", {}, make("code", {}, call)), make("dd", {}, meaning)]);
  return [make("details", { className: "note" }, make("summary", {}, "How to write rules in Lua"), make("dl", {}, ...entries))];
}

/** One file, with its name and buttons. */
class Pane {
  #area = make("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off", rows: 10 });
  #earlier = make("select");
  #unkept = make("p", { className: "warning", hidden: true }, "This browser cannot keep the text. Save it before you leave.");
  /** @type {CodeMirror.Editor | undefined} */
  #mirror;
  /** @type {CodeMirror.LineHandle | undefined} */
  #faulty;

  /**
   * @param {string} name
   * @param {HTMLElement} place
   * @param {() => void} onEdit
   */
  constructor(name, place, onEdit) {
    this.name = name;
    const replace = (/** @type {string} */ text) => {
      replaceFile(name, text);
      this.refresh();
      onEdit();
    };
    const picker = make("input", { type: "file", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) replace(await picker.files[0].text());
      picker.value = "";
    });
    this.#earlier.ariaLabel = `Earlier texts of ${name}`;
    this.#earlier.addEventListener("change", () => replace(readFile(name).earlier[this.#earlier.selectedIndex - 1]));
    this.#area.ariaLabel = name;
    this.element = make("div", { className: "pane" },
      make("div", { className: "heading" }, make("strong", {}, name), picker,
        smallButton("Open", `Open a file as ${name}`, () => picker.click()),
        smallButton("Save", `Save ${name}`, () => saveFile(name, readFile(name).text))),
      this.#area, this.#earlier, this.#unkept, ...helpFor(name));
    place.append(this.element);

    const keep = (/** @type {string} */ text) => {
      this.#unkept.hidden = writeFile(name, text);
      this.mark(0);
      onEdit();
    };
    this.#area.addEventListener("input", () => keep(this.#area.value));
    this.#mirror = this.#enhance();
    this.#mirror?.on("changes", (mirror, changes) => changes.some(({ origin }) => origin !== "setValue") && keep(mirror.getValue()));
  }

  #enhance() {
    const mirror = globalThis.CodeMirror?.fromTextArea(this.#area, {
      mode: /\.lua$/i.test(this.name) ? "lua" : "null",
      theme: "page",
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      tabSize: 2,
      inputStyle: "contenteditable", // The style that screen readers and phones can follow.
      screenReaderLabel: this.name,
      extraKeys: { Tab: false, "Shift-Tab": false }, // Tab must lead out of the editor.
    });
    if (!mirror) return undefined;
    const field = Object.assign(mirror.getInputField(), { role: "textbox", ariaMultiLine: "true", tabIndex: 0 });
    // A phone's keyboard puts in text with neither a key nor a paste. Across lines, CodeMirror would garble it.
    field.addEventListener("beforeinput", (event) => {
      const text = event.data ?? "";
      if (event.inputType !== "insertText" || !(text + mirror.getSelection()).includes("\n")) return;
      event.preventDefault();
      mirror.replaceSelection(text);
    });
    return mirror;
  }

  /** Shows what the store holds. */
  refresh() {
    const { text, earlier } = readFile(this.name);
    if (this.#area.value !== text) this.#area.value = text;
    if (this.#mirror?.getValue() !== text) this.#mirror?.setValue(text);
    this.#mirror?.refresh();
    this.#earlier.hidden = earlier.length === 0;
    this.#earlier.replaceChildren(new Option("Bring back an earlier text…"),
      ...earlier.map((old) => new Option(old.replace(/\s+/g, " ").slice(0, 70))));
    this.mark(0);
  }

  /** @param {number} line  From 1; 0 for none. */
  mark(line) {
    const mirror = this.#mirror;
    (mirror?.getInputField() ?? this.#area).ariaInvalid = String(line > 0);
    if (!mirror) return;
    if (this.#faulty) mirror.removeLineClass(this.#faulty, "wrap", "faulty");
    this.#faulty = undefined;
    if (line === 0) return;
    const index = Math.min(line, mirror.lineCount()) - 1;
    this.#faulty = mirror.addLineClass(index, "wrap", "faulty");
    if (!mirror.hasFocus()) mirror.scrollTo(null, mirror.heightAtLine(index, "local") - 60);
  }
}

/** It shows while the game names a file. */
export class Editor {
  /** @type {Map<string, Pane>} */
  #panes = new Map();
  /** @type {Pane[]} */
  #shown = [];
  #timer = 0;

  /**
   * @param {HTMLElement} place
   * @param {() => void} onPause  Called when typing has paused.
   */
  constructor(place, onPause) {
    this.place = place;
    this.onPause = onPause;
    place.addEventListener("focusout", () => this.#timer && this.#pause());
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.place.checkVisibility()) this.onPause();
  }

  /**
   * @param {string} notation  A game or a sum.
   * @param {string} [text]  From an address, for the first file. What that held can be brought back.
   */
  open(notation, text) {
    const names = filesIn(notation);
    if (text && names.length) adoptFile(names[0], text);
    this.place.hidden = names.length === 0;
    const onEdit = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#pause(), pauseMilliseconds);
    };
    this.#shown = names.map((name) => this.#panes.get(name) ?? new Pane(name, this.place, onEdit));
    for (const pane of this.#shown) this.#panes.set(pane.name, pane);
    for (const pane of this.#panes.values()) pane.element.hidden = !this.#shown.includes(pane);
    for (const pane of this.#shown) pane.refresh();
  }

  /** For the address: the first file, unless it is too long. */
  get text() {
    const text = Object.values(this.files)[0] ?? "";
    return text.length <= longestTextInAddress ? text : "";
  }

  get files() {
    return Object.fromEntries(this.#shown.map(({ name }) => [name, readFile(name).text]));
  }

  /**
   * Marks the line that a message names, and no other.
   * @param {string} message
   */
  markError(message) {
    for (const pane of this.#shown) pane.mark(lineIn(message, pane.name));
  }
}
