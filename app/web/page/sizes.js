// The controls that set the size of a game of the gallery.

import { find, make } from "./dom.js";
import { presetOf, sumOf } from "./presets.js";

/** @import { Control } from "./presets.js" */

const mostItems = 6;
const limitNote = find("#size-limit", HTMLElement);

/**
 * @param {string} text
 * @param {string} label
 * @param {boolean} isOff  Not `disabled`, which would drop the keyboard's focus.
 * @param {() => void} act
 */
const key = (text, label, isOff, act) =>
  make("button", { type: "button", ariaLabel: label, ariaDisabled: String(isOff), onclick: () => isOff || act() }, text);

/**
 * @param {string} label
 * @param {string} className
 * @param {...HTMLElement} keys
 */
const group = (label, className, ...keys) =>
  make("fieldset", {}, make("legend", {}, label), make("div", { className }, ...keys));

/**
 * @param {Control} control
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} change
 */
function stepper({ least, most }, label, value, change) {
  const set = (/** @type {number} */ wanted) => {
    change(Number.isNaN(wanted) ? value : Math.max(least, Math.min(wanted, most)));
    if (!(wanted >= least && wanted <= most)) limitNote.textContent = `“${label}” takes a whole number from ${least} to ${most}.`;
  };
  const field = make("input", { type: "text", inputMode: "numeric", ariaLabel: label, value: String(value) });
  field.onchange = ({ target }) => {
    const typed = /** @type {HTMLInputElement} */ (target).value.trim();
    set(/^\d+$/.test(typed) ? Number(typed) : NaN);
  };
  return group(label, "stepper", key("−", `${label}: fewer`, value <= least, () => set(value - 1)), field,
    key("+", `${label}: more`, value >= most, () => set(value + 1)));
}

/** @type {Record<Control["kind"], (control: Control, numbers: number[], change: (numbers: number[]) => void) => HTMLElement[]>} */
const makers = {
  number: (control, [value], change) => [stepper(control, control.label, value, (next) => change([next]))],
  list: (control, numbers, change) => [
    ...numbers.map((value, place) => stepper(control, `${control.label} ${place + 1}`, value, (next) => change(numbers.with(place, next)))),
    group(`${control.label}s`, "stepper",
      key("Fewer", `Fewer ${control.label.toLowerCase()}s`, numbers.length <= 1, () => change(numbers.slice(0, -1))),
      key("More", `More ${control.label.toLowerCase()}s`, numbers.length >= mostItems, () => change([...numbers, 3]))),
  ],
  set: ({ label, most }, numbers, change) => [group(label, "toggles", ...Array.from({ length: most }, (_, below) => {
    const isIn = numbers.includes(below + 1);
    const toggled = isIn ? numbers.filter((other) => other !== below + 1) : [...numbers, below + 1].sort((a, b) => a - b);
    const button = key(String(below + 1), `${label} ${below + 1}`, toggled.length === 0, () => change(toggled));
    return Object.assign(button, { ariaPressed: String(isIn) });
  }))],
};

/**
 * Fills `place` with the controls of the game that the settings name; none if it is not in the gallery.
 * @param {HTMLElement} place
 * @param {Record<string, string>} settings
 * @param {(sum: string) => void} onChange
 */
export function showSizes(place, settings, onChange) {
  limitNote.textContent = "";
  const { preset, numbers = [] } = presetOf(settings) ?? {};
  const fresh = preset?.controls.flatMap((control, index) =>
    makers[control.kind](control, numbers[index], (next) => onChange(sumOf(preset, numbers.with(index, next))))) ?? [];
  const controlsIn = (/** @type {Element[]} */ groups) =>
    groups.flatMap((one) => [.../** @type {NodeListOf<HTMLInputElement>} */ (one.querySelectorAll("button, input"))]);
  const [before, after] = [controlsIn([...place.children]), controlsIn(fresh)];
  // Controls that stay are kept, so that a press which began on one still lands.
  if (String(before.map(({ ariaLabel }) => ariaLabel)) === String(after.map(({ ariaLabel }) => ariaLabel))) {
    return after.forEach(({ ariaDisabled, ariaPressed, value, onclick }, index) => {
      Object.assign(before[index], { ariaDisabled, ariaPressed, value, onclick, onchange: after[index].onchange });
    });
  }
  const focused = place.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
  place.replaceChildren(...fresh);
  after.find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}
