// The small parts that both views use.

import { ask } from "./api.js";
import { capitalised, grouped, make } from "./dom.js";

/** @param {string} word */
function shellWord(word) {
  if (/^[\w.,:/@+=^-]+$/.test(word)) return word;
  if (word.includes("'") && !/["$`\\!]/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string[]} words */
export const shellLine = (words) => words.map(shellWord).join(" ");

/**
 * @param {string} text
 * @param {string} label  For a screen reader, which may meet many such buttons.
 * @param {() => void} onclick
 */
export const smallButton = (text, label, onclick) =>
  make("button", { type: "button", className: "small", ariaLabel: label, onclick }, text);

/**
 * @param {string} what
 * @param {() => string | Promise<string>} textOf
 */
export function copyButton(what, textOf) {
  const button = smallButton("Copy", `Copy ${what}`, async () => {
    const copy = async () => navigator.clipboard.writeText(await textOf());
    button.textContent = await copy().then(() => "Copied", () => "Not copied");
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  return button;
}

/**
 * Hands the browser a file to download.
 * @param {string} name
 * @param {string | Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000); // Safari reads it only once the user agrees.
}

/**
 * The command line that gives the same answer, with a button to copy it. The button copies what
 * the `code` element holds when it is pressed, so change that text and keep the button.
 * @param {string} line
 */
export function commandLine(line) {
  const code = make("code", {}, line);
  return make("div", { className: "command" }, code, copyButton("the command", () => code.textContent ?? ""));
}

/**
 * A bar with a Cancel button. It stays hidden until there is progress to show, and then in view.
 * @param {() => void} onCancel
 */
export function progressBar(onCancel) {
  const bar = make("progress", { ariaLabel: "Progress" });
  const text = make("span", { className: "note" });
  const cancel = make("button", { type: "button", onclick: onCancel }, "Cancel");
  const element = make("div", { className: "progress in-view", hidden: true }, bar, text, cancel);
  /** @param {import("./api.js").Standing} standing */
  const show = ({ task, done = "0", total = "0" }) => {
    element.hidden = false;
    const end = total === "0" ? "" : ` of ${grouped(total)}`;
    text.textContent = task ? `${capitalised(task)}: ${grouped(done)}${end}` : "Working…";
    if (end) bar.value = Number(done) / Number(total);
    else bar.removeAttribute("value");
  };
  return { element, show };
}

/** @type {Promise<{notation: string, rules: string, method: string, example: string}[]>} */
export const families = ask("games", { words: [] }).then((answer) => answer.games, () => []);
