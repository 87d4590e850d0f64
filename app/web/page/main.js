import { readAddress } from "./address.js";
import { capitalised, find } from "./dom.js";
import * as explore from "./explore.js";
import * as play from "./play.js";

const views = { play, explore };

function showAddress() {
  const { view, fields } = readAddress();
  const current = view === "explore" ? view : "play";
  for (const [name, { close }] of Object.entries(views)) {
    close();
    find(`#${name}`, HTMLElement).hidden = name !== current;
    find(`#${name}-tab`, HTMLElement).ariaCurrent = name === current ? "page" : null;
  }
  document.title = `${capitalised(current)} · Grundy`;
  views[current].open(fields);
}

addEventListener("hashchange", showAddress);
showAddress();
