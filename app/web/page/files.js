// The user's files: one store for both views, which outlasts a reload.

/** @typedef {{text: string, earlier: string[]}} File */

/** @type {Record<string, string | undefined>} */
const starters = {
  "rules.lua": `-- Take at most half of the heap.
function moves(n)
  for taken = 1, n // 2 do
    move(n - taken)
  end
end
`,
  "bush.txt": "ground trunk\ntrunk left\ntrunk right\nleft leaf\nright top\nright side\ntop side\nground shoot\nshoot bud\n",
  "graph.txt": "hall stairs\nhall cellar\ncellar vault\ncellar yard\nstairs attic\nstairs yard\nattic roof\nyard gate\nvault tunnel\ntunnel gate\nroof tower\ntower flag\n",
};

const fileName = /[\p{L}\d_/.-]+\.(?:lua|txt|csv|dot|gv|[gsd]6|col|clq|dimacs|adjlist)(?![\w.])/giu;
const mostEarlierTexts = 10;

/** The tab's own storage comes first, so that two tabs can work on two texts. */
const storages = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @type {Map<string, File>} */
const files = new Map();

/**
 * The files that a game or a sum names.
 * @param {string} notation
 */
export const filesIn = (notation) => [...new Set(notation.match(fileName))];

/**
 * The line of a file that a message names, from 1; else 0.
 * @param {string} message
 * @param {string} name
 */
export const lineIn = (message, name) =>
  Number(message.split(name).slice(1).map((rest) => /^'?, line (\d+)/.exec(rest)).find(Boolean)?.[1] ?? 0);

/**
 * @param {string} name
 * @param {(typeof storages)[number]} storage
 * @returns {File | null}
 */
function stored(name, storage) {
  try {
    return JSON.parse(window[storage].getItem(`grundy/${name}`) ?? "null");
  } catch {
    return null; // A browser may forbid storage.
  }
}

/**
 * @param {string} name
 * @returns {Readonly<File>}
 */
export function readFile(name) {
  const file = files.get(name) ?? stored(name, storages[0]) ?? stored(name, storages[1]) ??
    { text: starters[name] ?? "", earlier: [] };
  files.set(name, file);
  return file;
}

/**
 * Returns whether the browser keeps the text.
 * @param {string} name
 * @param {string} text
 */
export function writeFile(name, text, earlier = readFile(name).earlier) {
  files.set(name, { text, earlier });
  try {
    for (const storage of storages) window[storage].setItem(`grundy/${name}`, JSON.stringify({ text, earlier }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Makes `text` the file's text, and keeps `other` among its earlier ones.
 * @param {string} name
 * @param {string} text
 */
export function replaceFile(name, text, other = readFile(name).text) {
  const isWorthKeeping = (/** @type {string} */ old) => old.trim() && old !== text && old !== starters[name];
  const earlier = [...new Set([other, ...readFile(name).earlier])].filter(isWorthKeeping);
  writeFile(name, text, earlier.slice(0, mostEarlierTexts));
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let isReloading = arrival?.type === "reload";
addEventListener("hashchange", () => (isReloading = false), { capture: true });

/**
 * Takes in the text that an address holds. An address lags behind the keys, so after a reload it
 * gives way to what the tab has stored.
 * @param {string} name
 * @param {string} text
 */
export function adoptFile(name, text) {
  const typed = readFile(name).text;
  if (!isReloading || !stored(name, storages[0])) replaceFile(name, text);
  else if (typed !== text) replaceFile(name, typed, text);
  isReloading = false;
}
