import { make } from "./dom.js";

/** The files that a game may name, with the text that each starts with. */
const starters = {
  "rules.lua": `-- Take some stones, but never more than half of the heap.
function moves(n)
  for taken = 1, n // 2 do
    move(n - taken)
  end
end
`,
  "graph.txt": "hall stairs\nhall cellar\nstairs cellar\nstairs attic\nattic roof\n",
};

const help = {
  "rules.lua": "In moves(n) or moves(a, b), call move(…) for each position that one move reaches, " +
    "or split(a, b) if it leaves several.",
  "graph.txt": "One edge a line: the names of its two ends.",
};

/** A text area with line numbers. It shows while the game names one of the files. */
export class Editor {
  /** @type {keyof typeof starters | undefined} */
  #name;
  #texts = { ...starters };
  #area = make("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
  #lines = make("div", { className: "lines", ariaHidden: "true" });
  #title = make("strong");
  #help = make("span", { className: "note" });

  /**
   * @param {HTMLElement} place
   * @param {() => void} onPause  Called when typing has paused.
   */
  constructor(place, onPause) {
    this.place = place;
    const save = make("button", { type: "button", onclick: () => this.#save() }, "Save");
    const heading = make("div", { className: "heading" }, this.#title, this.#help, save);
    const field = make("div", { className: "editor" }, this.#lines, this.#area);
    place.append(heading, field);
    let timer = 0;
    this.#area.addEventListener("input", () => {
      if (this.#name) this.#texts[this.#name] = this.#area.value;
      this.markError("");
      clearTimeout(timer);
      timer = setTimeout(() => this.#area.checkVisibility() && onPause(), 700);
    });
  }

  /**
   * @param {string} notation  A game or a sum.
   * @param {string} [text]  In place of what the file held.
   */
  open(notation, text) {
    const names = /** @type {(keyof typeof starters)[]} */ (Object.keys(starters));
    this.#name = names.find((name) => notation.includes(name));
    this.place.hidden = !this.#name;
    if (!this.#name) return;
    if (text) this.#texts[this.#name] = text;
    if (this.#area.value !== this.#texts[this.#name]) this.#area.value = this.#texts[this.#name];
    this.#title.textContent = this.#area.ariaLabel = this.#name;
    this.#help.textContent = help[this.#name];
    this.markError("");
  }

  get text() {
    return this.#name ? this.#area.value : "";
  }

  get files() {
    return this.#name ? { [this.#name]: this.text } : {};
  }

  /**
   * Numbers the lines, and marks the one that an error names.
   * @param {string} message
   */
  markError(message) {
    const count = this.#area.value.split("\n").length;
    const faulty = Math.min(count, Number(/, line (\d+)/.exec(message)?.[1]));
    this.#area.rows = count;
    this.#area.ariaInvalid = String(faulty > 0);
    this.#lines.replaceChildren(...Array.from({ length: count }, (_, i) =>
      make("div", { className: i + 1 === faulty ? "faulty" : "" }, String(i + 1))));
  }

  #save() {
    const href = URL.createObjectURL(new Blob([this.text]));
    make("a", { href, download: this.#name }).click();
    URL.revokeObjectURL(href);
  }
}
