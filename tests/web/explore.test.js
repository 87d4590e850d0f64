import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { expectAccessible, journey, see } from "./browser.js";

const address = (fields) => `#explore?${new URLSearchParams(fields)}`;
const editorOf = (page) => page.getByRole("textbox", { name: "rules.lua", exact: true });
const card = (page, name) => page.getByRole("region", { name, exact: true });

/** Brings a card into view, which asks its question, and waits for the text. */
async function read(page, name, text) {
  await card(page, name).scrollIntoViewIfNeeded();
  await card(page, name).and(page.locator("[aria-busy=false]")).locator(".answer, .problem:visible", { hasText: text }).waitFor();
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

const chooseGame = (page, game) => enter(page.locator("#explore [name=game]"), game);

async function write(page, text) {
  await editorOf(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.type(text);
}

const seeInEditor = (page, text) => see(page, ".CodeMirror:visible", text);

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: `Save ${name}`, exact: true }).click()]);
  return readFileSync(await download.path(), "utf8");
}

function judge(source, input) {
  const folder = mkdtempSync(`${tmpdir()}/grundy-`);
  try {
    writeFileSync(`${folder}/solution.py`, source);
    return execFileSync("python3", [`${folder}/solution.py`], { input, encoding: "utf8" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

journey("rules lead to a table, a proved formula and a submission", address({ game: "rules.lua" }), async (page) => {
  await write(page, "function moves(n) for k = 1, math.min(n, 4) do move(n - k) end end");
  await read(page, "Values", "00123401234");
  await read(page, "Formula", /proved.*g\(n\) =n % 5.*remainder/);
  const program = card(page, "Program");
  await enter(program.getByLabel("Largest number"), "1e18");
  await program.getByRole("button", { name: "A count, then the positions" }).click();
  await program.getByLabel("The cases").selectOption("count");
  await program.getByLabel("Language").selectOption("python");
  await enter(program.getByLabel("If the first wins"), "Case {case}: Alice");
  await read(page, "Program", /up to 1e18 proved[^]*Alice/);
  const source = await program.locator("pre").textContent();
  assert.equal(judge(source, "2\n2 6 999999999999999996\n1 7\n"), "Second\nCase 2: Alice\n");
}, { firefox: true });

journey("a conjecture is never shown as proved, and a program needs leave to use it", address({ game: "rules.lua", check: "500", largest: "1e18", input: "m n*m" }), async (page) => {
  await read(page, "Formula", "conjecture");
  const finding = card(page, "Formula").locator(".finding").first();
  assert.deepEqual(await finding.locator(".badge, .piecewise td").allTextContents(), ["conjecture", "n // 2", "if n % 2 == 0", "g(n // 2)", "otherwise"]);
  await expectAccessible(page);
  await read(page, "Program", "turn on “Trust a guess”");
  await card(page, "Program").getByRole("button", { name: "Trust a guess" }).click();
  await read(page, "Program", /1e18 not proved/);
});

journey("a formula of one's own is refuted, proved, or only checked", address({ game: "sub:1,3,4" }), async (page) => {
  const own = card(page, "Your formula");
  await enter(own.getByLabel("Expression"), "n % 2");
  await read(page, "Your formula", /It fails at 4 false.*gives 0.*value is 2/);
  await own.getByLabel("It gives").selectOption("losing");
  await enter(own.getByLabel("Expression"), "n % 7 == 0 or n % 7 == 2");
  await read(page, "Your formula", "It holds proved");
  await page.visit(address({ game: "bash:{m} {n}", check: "60", reach: "30", claim: "n - n" }));
  await read(page, "Formula", "g(m, n) =n % (m + 1)");
  await page.getByRole("button", { name: "Try to prove it" }).first().click();
  await read(page, "Your formula", /It holds up to 30 not proved/);
  await page.goBack();
  await read(page, "Your formula", "It fails at 1,1");
});

journey("an old address opens, and every answer can be saved", "#explore?game=dawson&plot=679&fold=34&to=19&search=500", async (page) => {
  assert.match(await saved(page, "Values"), /^n,value\n0,0\n1,1\n2,1\n3,2\n/);
  assert.match(await saved(page, "Picture"), /<title>Values of dawson, 0\.\.679/);
  assert.match(await saved(page, "Formula"), /proved[^]*n % 34/);
  assert.match(await saved(page, "Period"), /grundy period dawson --to 500\n[^]*g\(n \+ 34\) = g\(n\)/);
  await enter(card(page, "Count").getByLabel("Numbers in"), "0..9");
  assert.match(await saved(page, "Count"), /loses\s+3\s+First player wins\s+7/);
  assert.match(await saved(page, "Program"), /^\/\/ The game dawson[^]*int main/);
  assert.equal(JSON.parse(await saved(page, "Misère quotient")).computed_to, "10");
});

journey("a quotient is of the whole game only once a period is proved", address({ game: "0.75", heapsto: "4" }), async (page) => {
  await read(page, "Misère quotient", "Order 6, for sums of positions up to 4");
  await enter(card(page, "Misère quotient").getByLabel("Up to"), "50");
  await read(page, "Misère quotient", /Order 8, for the whole game.*a, b²/);
});

journey("typed text outlasts a reload, another game, Back and a link, and Play has it", address({ game: "rules.lua" }), async (page) => {
  await write(page, "function moves(n) if n > 2 then move(n - 3) end end -- mine");
  await page.reload();
  await seeInEditor(page, "-- mine");
  await enter(card(page, "Values").getByLabel("Up to"), "7");
  await chooseGame(page, "nim");
  await read(page, "Values", "9899");
  await page.reload();
  await chooseGame(page, "rules.lua");
  await seeInEditor(page, "-- mine");
  await page.evaluate("history.go(-2)");
  await read(page, "Values", /\+7000011100At/);
  await page.visit("#play?sum=rules.lua+7");
  await see(page, "#play .CodeMirror", "-- mine");
  await page.visit(address({ game: "rules.lua", text: "function moves(n) end -- theirs" }));
  await seeInEditor(page, "-- theirs");
  await page.locator("#explore").getByLabel("Earlier texts").selectOption({ index: 1 });
  await seeInEditor(page, "-- mine");
}, { firefox: true });

journey("a mistake and an endless loop are marked at their line, as text", address({ game: "rules.lua", text: "function moves(n)\n  local a = 1\n  error('<b>bold</b>')\nend" }), async (page) => {
  await see(page, "#explore-form .problem", /line 3.*<b>bold<\/b>/);
  await see(page, "#explore .faulty", "error(");
  await expectAccessible(page);
  await page.visit(address({ game: "rules.lua", text: "function moves(n)\n  while n == 3 do end\nend" }));
  await see(page, "#explore-form .problem", /position '3'.*line 2/);
  await see(page, "#explore .faulty", "while");
  await write(page, "function moves(n) end");
  await read(page, "Formula", "g(n) =0");
  assert.equal(await page.locator("#explore .problem:visible, #explore .faulty").count(), 0);
});

journey("a phone's keyboard can replace many lines, and a typo leaves the cards in place", address({ game: "rules.lua", check: "50" }), async (page) => {
  for (const text of ["function moves(n)\n  move(0)\nend", "--", "function moves(n)\n  return 1\nend"]) {
    await editorOf(page).click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
    assert.equal(await saved(page, "rules.lua"), text);
  }
  await see(page, "#explore-form .problem", "moves returns a value");
  await write(page, "if");
  await see(page, "#explore-form .problem", "<eof>");
  assert.ok(await card(page, "Program").isVisible());
});

journey("a contest's graph gets a warning, a switch and a drawing", address({ game: "graph:graph.txt", text: "4 4\n1 2\n2 3\n3 4\n4 3\n" }), async (page) => {
  await read(page, "Values", /value1.*2.*3.*4/);
  await page.locator("#explore .warnings").getByRole("button", { name: "First line is n m" }).click();
  await page.locator("#explore .warnings").waitFor({ state: "hidden" });
  await read(page, "Values", /1drawnone.*4drawnone/);
  const picture = await saved(page, "Picture");
  assert.equal(picture.match(/marker-end/g).length, 4);
  await chooseGame(page, "node-kayles:graph.txt");
  await read(page, "Position", "Its value is 0");
  assert.equal(await card(page, "Position").locator(".picture .cell:not(.on-edge)").count(), 4);
  await expectAccessible(page);
  await chooseGame(page, "nim");
  await read(page, "Values", "9899");
});

journey("a game from the list that takes a search gets a table as small as its example", "#explore", async (page) => {
  for (const [game, last] of [["chomp", 7], ["clobber", 4], ["sprouts", 4], ["divisors", 12], ["node-kayles:queens:5", 5]]) {
    await page.getByLabel("All games").selectOption(game);
    await see(page, "#table-panel[aria-busy=false] .command", new RegExp(`table '?${game.slice(0, 5)}.* --to ${last}Copy`));
  }
});

journey("any kind of game is answered, whatever the last one left in the fields", "#explore?game=kayles&fold=12&plot=5000&claim=n", async (page) => {
  for (const [game, text] of [["wythoff", "a \\ b"], ["cram", /0·201/], ["staircase", "a \\ b"]]) {
    await chooseGame(page, game);
    await read(page, "Values", text);
    await card(page, "Picture").and(page.locator("[aria-busy=false]")).locator("img").waitFor();
    assert.equal(await page.locator("#explore .problem:visible").count(), 0);
  }
  await chooseGame(page, "kayles");
  assert.equal(await card(page, "Picture").getByLabel("Rows of").inputValue(), "12");
  await chooseGame(page, "nim 3 4 5");
  await read(page, "Position", /The first player wins.*Take 2 from heap 1/);
});

journey("positions without a value win or draw", address({ game: "rules.lua", to: "3", text: "function moves(n) if n == 1 then win() elseif n > 1 then move(n) end end" }), async (page) => {
  await read(page, "Values", /00WDD.*W wins.*D is a draw/);
});

journey("messages have no flags, backticks or commands", "#explore", async (page) => {
  for (const [fields, name, text] of [
    [{ game: "nim", from: "9", to: "3" }, "Values", "“From” 9 is past “Up to” 3; swap them."],
    [{ game: "nim", heaps: "1e18" }, "Count", "set “Modulo”, as in “Modulo” 10^9+7."],
    [{ game: "wythoff", input: "x y" }, "Program", "“One case is” 'x y': it never reads a and b"],
  ]) {
    await page.visit(address(fields));
    await read(page, name, text);
  }
  await chooseGame(page, "kayels 5");
  await see(page, "#explore .problem", /^No game is called 'kayels'; did you mean kayles\?$/);
});

journey("a cancelled job stays cancelled, and Copy takes the edited range at once", "#explore?game=officers&search=2e8&check=99", async (page) => {
  await page.getByRole("button", { name: "Go to Period" }).click();
  await page.getByRole("group", { name: "Work on Period" }).getByRole("button", { name: "Cancel" }).click();
  await card(page, "Values").getByLabel("Up to").fill("12");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await card(page, "Values").getByRole("button", { name: "Copy the command" }).click();
  await see(page, "#table-panel button", "Copied");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), "grundy table officers --to 12");
  await read(page, "Period", "Cancelled.");
});

journey("on a phone, all fits and the plot's labels keep their size", address({ game: "wythoff", to: "30", check: "200" }), async (page) => {
  await card(page, "Picture").scrollIntoViewIfNeeded();
  const image = card(page, "Picture").locator("img");
  assert.ok(await image.evaluate(async (shown) => (await shown.decode(), shown.width >= shown.naturalWidth)));
  const table = card(page, "Values").getByRole("group", { name: "Table" });
  await table.evaluate((scroller) => scroller.scrollTo(200, 0));
  assert.ok((await table.getByRole("rowheader").first().boundingBox()).x > 0);
  await read(page, "Formula", "loses(a, b)");
  await read(page, "Program", "int main");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
  await expectAccessible(page);
}, { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" });
