// The small parts that both views use.

import { addressOf } from "./address.js";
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
 * The command line that gives the same answer, with a button to copy it.
 * @param {string} line
 */
export function commandLine(line) {
  const copy = make("button", { type: "button", ariaLabel: `Copy ${line}` }, "Copy");
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(line);
    copy.textContent = "Copied";
  });
  copy.addEventListener("blur", () => (copy.textContent = "Copy"));
  return make("div", { className: "command" }, make("code", {}, line), copy);
}

/**
 * A bar with a Cancel button. It stays hidden until there is progress to show.
 * @param {() => void} onCancel
 */
export function progressBar(onCancel) {
  const bar = make("progress", { ariaLabel: "Progress" });
  const text = make("span", { className: "note" });
  const cancel = make("button", { type: "button", onclick: onCancel }, "Cancel");
  const element = make("div", { className: "progress", hidden: true }, bar, text, cancel);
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

/**
 * @param {string} view
 * @param {Record<string, Record<string, string>>} examples  The fields of each, by its name.
 */
export function exampleLinks(view, examples) {
  return Object.entries(examples).map(([name, fields]) =>
    make("a", { href: addressOf(view, fields) }, name));
}

/** @type {Promise<{notation: string, rules: string, example: string}[]>} */
export const families = ask("games", { words: [] }).then((answer) => answer.games, () => []);

/**
 * The rules of these games in words, as far as the catalogue has them.
 * @param {string[]} games
 */
export async function rulesOf(games) {
  const nameOf = (/** @type {string} */ notation) => notation.split(":")[0].toLowerCase();
  const known = await families;
  return [...new Set(games.map(nameOf))]
    .flatMap((name) => known.filter((family) => nameOf(family.notation) === name))
    .map((family) => `${family.notation} · ${family.rules}`)
    .join("\n");
}
