// A card of Explore: one question about the game, with its answer.

import { ask } from "./api.js";
import { find, make, note } from "./dom.js";
import { Job, schedule } from "./job.js";
import { inOwnWords, Problem } from "./messages.js";
import { commandLine, copyButton, saveFile, shellLine, smallButton } from "./widgets.js";

/** @import { Failure } from "./api.js" */
/** @import { Subject } from "./subject.js" */

/**
 * @typedef {object} Setting
 * @property {Subject} subject
 * @property {Record<string, string>} fields  With the usual value in place of an empty one.
 * @property {Record<string, string>} files
 * @property {string[]} flags  Those that hold for every question.
 * @property {(fields: Record<string, string>) => void} change  As if the user had typed them.
 */

/**
 * @typedef {Setting & {place: HTMLElement, words: string[],
 *   ask: (route: string, words: string[]) => Promise<any>}} Context
 */

/** @typedef {{name: string, content: string | Blob}} Download */

/**
 * @typedef {object} Topic
 * @property {string} route  Its card in index.html is #ROUTE-panel.
 * @property {(setting: Setting) => string[] | "blank" | null} words  Null if it does not suit the game.
 * @property {(answer: any, context: Context) => (Node | string)[]} render
 * @property {(context: Context) => Promise<any>} [load]  By default it asks its route.
 * @property {(context: Context, answer: any) => string[]} [command]
 * @property {(answer: any, context: Context) => Download | Promise<Download>} [file]  By default, its text.
 * @property {(answer: any) => string} [copied]
 * @property {boolean} [showsPartial]  Whether what stopped work had found is an answer too.
 */

// Nothing moves while a button is held down, or the click would miss it.
let release = Promise.resolve();
addEventListener("pointerdown", () => {
  release = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});

export class Panel {
  /** @type {Failure | undefined} */
  failure;
  #body = make("div", { className: "answer" });
  #problem = new Problem();
  #command = commandLine("");
  #actions = make("div", { className: "actions" });
  /** @type {Context | undefined} */
  #context;
  /** @type {any} */
  #answer;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {Topic} topic
   * @param {(panel: Panel) => void} onEnd
   */
  constructor(topic, onEnd) {
    this.topic = topic;
    this.element = find(`#${topic.route}-panel`, HTMLElement);
    this.heading = find(`#${topic.route}-panel h2`, HTMLElement);
    this.heading.tabIndex = -1;
    this.name = this.element.ariaLabel = this.heading.textContent ?? "";
    this.job = new Job(this.name, (failure) => {
      this.failure = failure;
      if (failure) this.#showFailure(failure);
      onEnd(this);
    });
    const { copied } = topic;
    if (copied) this.#actions.append(copyButton(this.name, async () => copied(await this.#freshAnswer())));
    this.#actions.append(smallButton("Save", `Save ${this.name}`, () => this.#save()));
    this.heading.after(this.#actions);
    this.element.append(this.#problem.element, this.#body, this.#command);
    this.jump = smallButton(this.name, `Go to ${this.name}`, () => this.reveal());
    this.element.hidden = this.jump.hidden = true;
    new IntersectionObserver((entries) => {
      this.job.isWanted = Boolean(entries.at(-1)?.isIntersecting) || "always" in this.element.dataset;
      schedule();
    }, { rootMargin: "100px" }).observe(this.element);
  }

  /** @param {Setting} setting */
  pose(setting) {
    const { topic, element } = this;
    const words = topic.words(setting);
    element.hidden = this.jump.hidden = words === null;
    if (!Array.isArray(words)) {
      this.hold();
      this.#command.hidden = true;
      return this.#fill([]);
    }
    /** @type {(signal?: AbortSignal, onProgress?: Parameters<typeof ask>[3]) => Context} */
    const contextWith = (signal, onProgress) => ({
      ...setting, words, place: this.#body,
      ask: (route, asked) => ask(route, { words: [...asked, ...setting.flags], files: setting.files }, signal, onProgress),
    });
    this.#context = contextWith();
    const isNew = this.job.pose([words, setting.flags, setting.files], async (signal, onProgress) => {
      const context = contextWith(signal, onProgress);
      const answer = await (topic.load?.(context) ?? context.ask(topic.route, words));
      await release;
      signal.throwIfAborted();
      this.#show(answer);
    });
    if (isNew) this.#showWaiting();
  }

  /** Hides the answer, which may be to an earlier game, until the question is posed again. */
  hold() {
    this.job.forget();
    if (!this.#command.hidden) this.#expire();
  }

  again() {
    this.job.again();
    this.#showWaiting();
  }

  reveal() {
    this.element.scrollIntoView({ block: "start" });
    this.heading.focus({ preventScroll: true });
  }

  #expire() {
    this.#clearProblem();
    this.#answer = this.failure = undefined;
    this.element.ariaBusy = "true";
  }

  #showWaiting() {
    this.#expire();
    this.#actions.hidden = false;
    this.#showCommand();
  }

  #showCommand() {
    if (!this.#context) return;
    const words = this.topic.command?.(this.#context, this.#answer) ?? [this.topic.route, ...this.#context.words];
    this.#command.firstElementChild?.replaceChildren(shellLine(["grundy", ...words, ...this.#context.flags]));
    this.#command.hidden = false;
  }

  /**
   * @param {any} answer
   * @param {(Node | string)[]} lead
   */
  #show(answer, lead = []) {
    if (!this.#context) return;
    this.#answer = answer;
    /** @type {string[]} */
    const warnings = answer.warnings ?? [];
    const own = warnings.filter((warning) => !this.#context?.subject.warnings.includes(warning))
      .map((warning) => make("p", { className: "warning" }, ...inOwnWords(warning, this.#body)));
    this.#fill([...lead, ...own, ...this.topic.render(answer, this.#context)]);
    this.#showCommand();
  }

  /** A button that goes, there or in the answer, must not take the keyboard's place with it. */
  #clearProblem() {
    if ([this.#body, this.#problem.element].some((part) => part.contains(document.activeElement))) this.heading.focus({ preventScroll: true });
    this.#problem.clear();
  }

  /** @param {(Node | string)[]} content */
  #fill(content) {
    this.#clearProblem();
    this.#body.replaceChildren(...content);
    this.#actions.hidden = this.#answer === undefined;
    this.element.ariaBusy = "false";
    for (const wake of this.#waiting.splice(0)) wake();
    if (content.length === 0 || !this.element.contains(document.activeElement)) return;
    find("#explore .news", HTMLElement).textContent = `${this.name}: ${this.#body.querySelector("p")?.textContent ?? "ready"}`;
  }

  /** @param {Failure} failure */
  #showFailure({ kind, message, partial }) {
    // A question that the user never touched is no mistake of theirs.
    const isAsked = [...this.element.querySelectorAll("input")].some((input) => (input.type === "checkbox" ? input.checked : input.value));
    const isAlarming = isAsked && kind !== "cancelled";
    const lead = isAlarming ? [] : [make("p", { className: "note" }, ...inOwnWords(message, this.#body))];
    if (!["bad_input", "out_of_reach"].includes(kind)) lead.push(make("p", {}, smallButton("Ask again", `Ask again for ${this.name}`, () => this.again())));
    if (partial && partial.computed_to !== "0" && this.topic.showsPartial) this.#show(partial, [...lead, note("Found before it stopped:")]);
    else this.#fill(lead);
    if (isAlarming) this.#problem.show(message);
  }

  /** The answer to the question as it now stands. Throws if there is none. */
  async #freshAnswer() {
    if (this.element.ariaBusy === "true") await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
    if (this.#answer === undefined) throw new DOMException("there is no answer", "AbortError");
    return this.#answer;
  }

  async #save() {
    try {
      const answer = await this.#freshAnswer();
      if (!this.#context) return;
      const { name, content } = await this.topic.file?.(answer, this.#context) ?? {
        name: `${this.name.toLowerCase().replace(" ", "-")}.txt`,
        content: `${this.name}: ${this.#command.firstElementChild?.textContent}\n\n${this.#plainText()}\n`,
      };
      saveFile(name, content);
    } catch (error) {
      if (error instanceof DOMException) return; // The card says why.
      this.#problem.show(/** @type {Error} */ (error).message);
    }
  }

  #plainText() {
    this.#body.classList.add("saving");
    const text = this.#body.innerText;
    this.#body.classList.remove("saving");
    return text;
  }
}
