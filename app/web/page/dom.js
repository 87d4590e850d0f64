/**
 * Makes an element. Strings become text nodes, so users' text is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * The same for SVG.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An element that index.html has.
 * @template {Element} Type
 * @param {string} selector
 * @param {new () => Type} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} text */
export const note = (text) => make("p", { className: "note" }, text);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} decimal */
export const grouped = (decimal) => BigInt(decimal).toLocaleString("en");

/**
 * Makes a group of buttons one stop for Tab, within which the arrow keys move.
 * @param {HTMLElement[]} buttons
 */
export function moveByArrows(buttons) {
  /** @type {Record<string, [number, number] | undefined>} */
  const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  for (const button of buttons) {
    button.tabIndex = button === buttons[0] ? 0 : -1;
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => {
      const direction = directions[event.key];
      if (!direction || event.altKey) return;
      event.preventDefault();
      nearest(buttons, button, direction)?.focus();
    });
  }
}

/**
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} from
 * @param {[number, number]} direction
 */
function nearest(buttons, from, [right, down]) {
  const origin = from.getBoundingClientRect();
  let best;
  let least = Infinity;
  for (const button of buttons) {
    const box = button.getBoundingClientRect();
    const x = box.x + box.width / 2 - (origin.x + origin.width / 2);
    const y = box.y + box.height / 2 - (origin.y + origin.height / 2);
    const ahead = x * right + y * down;
    const distance = ahead + 3 * Math.abs(x * down + y * right);
    if (ahead > 1 && distance < least) [best, least] = [button, distance];
  }
  return best;
}
