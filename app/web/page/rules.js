import { families } from "./widgets.js";

/** @import { Figure } from "./scene.js" */

const aboutNotation = /\w:\w|\bfile\b|\bgiven as\b/;

/**
 * The rules of a figure's game as sentences, with its own numbers in them and without what the
 * catalogue says of notation.
 * @param {Pick<Figure, "game" | "rules">} figure
 */
export async function rulesOn({ game, rules }) {
  const [name, parameter = ""] = game.split(/:(.*)/);
  const family = (await families).find(({ notation }) => notation.split(":")[0] === name.toLowerCase());
  const [first, ...others] = (rules || (family?.rules ?? "")).split(/(?<=\.) (?=\S)/);
  const letter = !rules && family?.notation.split(":")[1];
  if (!letter || !/^[A-Z]+$/.test(letter)) return [first, ...others];
  const word = new RegExp(`\\b${letter}\\b`);
  return [first.replace(word, () => `${letter === "SET" ? "the set " : ""}${parameter.replaceAll(",", ", ")}`),
    ...others.filter((sentence) => !word.test(sentence) && !aboutNotation.test(sentence))];
}
