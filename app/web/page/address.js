// The address holds the state, as in #play?sum=nim+3+4+5&moves=2-7.

/** The links that lead back to the user's work. Each entry of the history keeps them, so that they outlast a reload. */
const waysBack = [...document.querySelectorAll("a[data-way-back]")];
const waysBackNow = () => Object.fromEntries(waysBack.map((link) => [link.id, link.getAttribute("href")]));
for (const link of waysBack) link.setAttribute("href", history.state?.[link.id] ?? link.getAttribute("href"));
addEventListener("popstate", () => history.replaceState(waysBackNow(), ""));

/** The view that the address names, and its fields. */
export function readAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, fields: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * @param {string} view
 * @param {Record<string, string | undefined>} fields
 * @param {Record<string, string>} defaults  Fields that equal these are left out.
 */
export function addressOf(view, fields, defaults = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined && value !== defaults[name]) query.set(name, value);
  }
  const readable = String(query).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return `#${view}${readable && "?"}${readable}`;
}

/**
 * Records a view's state, without loading it again. Its tab then leads back to it, but with the
 * files as they are by then.
 * @param {string} view
 * @param {Record<string, string>} fields
 * @param {Record<string, string>} defaults
 * @param {"push" | "replace"} how  After a push, Back returns to the state before.
 */
export function writeAddress(view, fields, defaults, how = "replace") {
  const address = addressOf(view, fields, defaults);
  if (address !== location.hash) history[`${how}State`](waysBackNow(), "", address);
  document.getElementById(`${view}-tab`)?.setAttribute("href", addressOf(view, { ...fields, text: undefined }, defaults));
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  return [...form.elements]
    .filter((control) => control instanceof HTMLInputElement || control instanceof HTMLSelectElement)
    .filter((control) => control.name);
}

/** @param {HTMLFormElement} form */
export function readForm(form) {
  return Object.fromEntries(controlsOf(form).map((control) => [
    control.name,
    control.matches("[type=checkbox]") ? (control.matches(":checked") ? "1" : "") : control.value.trim(),
  ]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} fields
 */
export function fillForm(form, fields) {
  for (const control of controlsOf(form)) {
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      control.checked = fields[control.name] !== "";
    } else {
      control.value = fields[control.name];
    }
  }
}
