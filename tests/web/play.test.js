import assert from "node:assert/strict";
import { expectAccessible, journey, see } from "./browser.js";

const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
const twoPlayers = (sum) => `#play?opponent=person&sum=${encodeURIComponent(sum)}`;

const settled = (page) => page.locator("#board[aria-busy=false]").waitFor({ state: "attached" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const cell = (page, index, figure = 0) => page.locator("#board figure").nth(figure).locator(".cell").nth(index);
const count = (page, selector) => page.locator(selector).count();
const seeLast = (page, text) => see(page, "#last-move", text);
const fitsAPhone = async (page) => assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);

/** Fails unless the middle of the element is on the screen, with nothing over it. */
async function expectInView(page, selector) {
  assert.ok(await page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.parentElement.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  }), selector);
}

async function visit(page, address) {
  await page.visit(address);
  // The tab takes the address once the page has read it.
  const sum = new URLSearchParams(address.split("?")[1]).get("sum");
  await page.waitForFunction((wanted) => globalThis.document.querySelector("#position").value === wanted, sum);
  await settled(page);
}

async function clickCells(page, ...cells) {
  await settled(page);
  for (const index of cells) await cell(page, index).click();
}

journey("a beginner picks Nim, sets its size, and wins by the hints", "", async (page) => {
  await page.locator(".game-card", { hasText: "Your own rules" }).locator(".drawing").first().waitFor();
  assert.equal(await count(page, ".thumbnail:not(:has(.drawing))"), 0);
  await expectAccessible(page);
  await page.getByRole("link", { name: /^Nim/ }).click();
  await page.getByRole("textbox", { name: "Heap 3" }).pressSequentially("99");
  await page.keyboard.press("Enter");
  await see(page, "#size-limit", "from 1 to 30");
  await button(page, "Heap 1: fewer").click();
  await button(page, "Fewer heaps").click();
  await see(page, "#move-count", /^7$/);

  await button(page, "Hint").click();
  await see(page, "#lesson h2", "Take 3 from heap 2, leaving 2");
  await see(page, "#lesson .mirror-point", "heap 1 with heap 2");
  assert.deepEqual(await page.locator(".binary tfoot .bit").allTextContents(), ["no", "no", "no", "yes", "yes", "yes"]);
  await expectAccessible(page);
  await button(page, "Play this move").click();
  for (await settled(page); await page.locator("#status").textContent() === "Your move"; await settled(page)) {
    await button(page, "Hint").click();
    await button(page, "Play this move").click();
  }
  await see(page, "#status", "You win!");
  await see(page, "#ending", "You made the last move.");
  assert.deepEqual(await page.locator("#board figcaption strong").allTextContents(), ["Heap 1", "Heap 2"]);
  assert.equal(await page.locator("#moves-card").isVisible(), false);
  await expectAccessible(page);

  await page.getByLabel("Misère: the last").check(); // It must not turn the win into a loss.
  await see(page, "#status", "Your move");
  await button(page, "Go back to the one before").click();
  await see(page, "#status", "You win!");
}, { firefox: true });

journey("the lessons give the misère rule, the mex and the mirror", "#play?sum=nim+1+1+3&misere=1&values=1", async (page) => {
  await see(page, "#outlook", "You can force a win");
  await see(page, "#rules", "whoever cannot move wins");
  await button(page, "Hint").click();
  await see(page, "#lesson", /The number of stones is 3, which is odd\. So Grundy will have to take the last one/);

  await visit(page, "#play?sum=sub:1,3,4+8");
  await see(page, "#rules", "in the set 1, 3, 4.");
  await page.getByRole("button", { name: /^Why\? take 3/ }).click();
  await see(page, ".verdict", "This move loses");
  assert.deepEqual(await page.locator(".strip > *").allTextContents(), ["0", "1", "2", "3 is missing"]);
  await page.getByRole("button", { name: /^2 is left by/ }).click();
  await see(page, ".key", "Grundy: take 1 from heap 1, leaving 4");

  await visit(page, "#play?sum=cram+4x5");
  await button(page, "Hint").click();
  await see(page, "#lesson h2", "Cover r2c3 and r3c3");
  await see(page, ".key .second-move", "Then you: cover r4c4 and r4c5");
  assert.equal(await count(page, "#lesson .cell.second-move"), 2);
  await expectAccessible(page);

  await visit(page, "#play?sum=nim+1&misere=1&moves=0");
  await see(page, "#ending", "You made the last move, which loses in misère play.");
}, { colorScheme: "dark" });

journey("a hint shows where its move is made", "#play?sum=node-kayles:queens:3", async (page) => {
  await page.getByRole("button", { name: /^Why\? .*r2c2/ }).click();
  await button(page, "Play this move").waitFor();
  assert.deepEqual([await count(page, "#board .chequered .preview"), await count(page, "#board .preview-too")], [1, 8]);

  await visit(page, "#play?sum=clobber+1x2");
  await button(page, "Hint").click();
  await page.locator("#board .join.stroke.preview").waitFor({ state: "attached" });
});

journey("Back, a reload, a typo and a changed setting lose nothing", twoPlayers("kayles 9"), async (page) => {
  const isTheGame = async () => {
    await seeLast(page, ": take pins 7 and 8");
    assert.equal(await count(page, "#board .gone"), 2);
  };
  await clickCells(page, 6, 7);
  await isTheGame();
  await page.getByText("Type any position").click();
  await page.locator("#position").fill("kayels 5");
  await button(page, "New game").click();
  await see(page, "#own-position .problem", /did you mean kayles/i);
  await isTheGame();
  await page.reload();
  await isTheGame();
  assert.equal(await page.locator("#position").inputValue(), "kayels 5");

  await page.getByLabel("Misère: the last").check();
  await see(page, "#rules", "Misère play");
  await isTheGame();
  await button(page, "Pins: more").click();
  await see(page, "#move-count", /^19$/);
  assert.equal(await page.locator("#position").inputValue(), "kayels 5");
  await button(page, "Go back to the one before").click();
  await isTheGame();
  await page.getByRole("link", { name: "All games" }).click();
  await see(page, "#gallery h2:focus", "Pick a game");
  await page.getByRole("link", { name: /^Cram/ }).click();
  await page.getByRole("link", { name: "All games" }).click();
  await see(page, "#gallery h2:focus", "Pick a game");
  await page.reload();
  await page.getByRole("link", { name: "Go on with your game" }).click();
  await isTheGame();
  await page.locator("#position").fill("nim 2");
  await button(page, "New game").click();
  await see(page, "#move-count", /^2$/);
  await page.goBack();
  await isTheGame();

  await page.getByLabel("Opponent").selectOption("perfect");
  await seeLast(page, "Grundy: take");
  await see(page, "#history li", "You: take pins 7 and 8");
  await page.goBack();
  await seeLast(page, "Player 1: take pins 7 and 8");
  await page.goForward();
  await seeLast(page, "Grundy: take");
  await button(page, "Undo").click();
  await see(page, "#move-count", /^17$/);
}, { firefox: true });

journey("released addresses open, and a broken one can be mended", "#play?sum=nim+3+4+5&moves=2-7", async (page) => {
  await see(page, "#history li", "You: take 3 from heap 1, leaving nothing");
  await seeLast(page, "Grundy: take 4 from heap 3, leaving 1");
  await page.visit("#play?moves=0-0");
  await see(page, "#move-count", /^13$/);
  await visit(page, "#play?sum=kayles+9&opponent=person&moves=6m-0");
  assert.deepEqual(await page.locator("#board .pin").allTextContents(), ["1", "2", "3", "4", "5", "9"]);

  await visit(page, "#play?sum=nim+3&opponent=person&moves=0-9");
  await see(page, "#table .problem", "Move 2 of this game is not legal");
  assert.equal(await page.locator("#rules, #history, #board").evaluateAll((parts) => parts.some((part) => part.innerText && part.checkVisibility())), false);
  await expectAccessible(page);
  await button(page, "Undo").click();
  await seeLast(page, "take 1 from heap 1");
});

journey("each kind of picture takes clicks, and keeps its cells", "", async (page) => {
  for (const [sum, cells, words] of [
    ["ring:2 6", [5, 0], "take coins 6 and 1"], ["wythoff 3,2", [6], "move 1 diagonally, to 2,1"],
    ["cram 2x3", [4, 1], "cover r1c2 and r2c2"], ["chomp 2x3", [3], "bite the board at r2c1"],
    ["clobber 2x2", [1, 0], "move r1c2 onto r1c1"], ["node-kayles:queens:4", [1], "r1c2"],
    ["node-kayles:grid:2x2", [3], "choose r2c2"], ["arc-kayles:grid:2x2", [5], "choose r1c1-r2c1"],
    ["hackenbush:bush.txt ground", [10], "from trunk to left"], ["graph:graph.txt hall", [2], "from hall to cellar"],
    ["mock-turtles 4", [3, 0, 1], "turn coins 1, 2 and 4"], ["moore:2 2 2", [1, 4], "1 from heap 1 and 2 from heap 2"],
    ["staircase 1 2", [1], "move 1 from stair 2"], ["divisors 6", [3], "remove 4"], ["nim 18", [17], "take 1"],
  ]) {
    await visit(page, twoPlayers(sum));
    const before = await page.locator("#board .drawing").boundingBox();
    await clickCells(page, ...cells);
    await seeLast(page, words);
    assert.equal((await page.locator("#board .drawing").boundingBox()).width, before.width, sum);
    assert.ok(await count(page, "#board .last") > 0, sum);
  }
});

journey("a click that could mean several moves asks which", twoPlayers("kayles 2 3"), async (page) => {
  await clickCells(page, 0);
  await page.locator("#board .selected").waitFor();
  await page.locator("#prompt").getByRole("button", { name: "Take pin 1 of row 1" }).click();
  await seeLast(page, "take pin 1 of row 1");

  await visit(page, twoPlayers("nogo 2x3"));
  for (const [index, letter] of [[0, "O"], [5, "X"]]) {
    await clickCells(page, index);
    await page.locator("#prompt").getByRole("button", { name: `Put ${letter}` }).click();
    await seeLast(page, `put ${letter}`);
  }
  assert.deepEqual([await count(page, "#board .white"), await count(page, "#board .black")], [1, 1]);
});

journey("a star is a move that wins", "#play?sum=kayles+11&values=1", async (page) => {
  await see(page, "#outlook", "A star marks a winning move");
  const shift = await page.locator("#board").evaluate((board) => {
    const top = () => board.querySelector(".drawing").offsetTop;
    const before = top();
    board.querySelector(".badge").remove(); // As during each of Grundy's turns.
    return top() - before;
  });
  assert.equal(shift, 0);
  const starred = await page.locator("#board .cell.wins > span").allTextContents();
  const listed = await page.locator("#move-list li:has(.wins) .move > :first-child").allTextContents();
  assert.deepEqual(starred.map((pin) => `Take pin ${pin}`), listed.filter((text) => !text.includes("and")));
  assert.equal(await count(page, "#board .join.stroke.wins"), listed.length - starred.length);
  await page.locator("#board .cell.wins").first().dblclick();
  await seeLast(page, "Grundy: take");
  await see(page, "#outlook", "You can force a win");
});

journey("a board too large to solve is played against anyone", twoPlayers("cram 12x12"), async (page) => {
  await clickCells(page, 0, 1);
  await seeLast(page, "Player 1: cover r1c1 and r1c2");
  await clickCells(page, 30, 31);
  await seeLast(page, "Player 2");
  await page.locator("#last-move button").click();
  await see(page, "#lesson", "too large to solve");
  await page.getByLabel("Show values").check();
  await see(page, "#outlook", "cannot work out");
  await expectInView(page, "#outlook");
  await page.getByLabel("Show values").uncheck();
  await page.getByLabel("Opponent").selectOption("easy");
  await page.locator("#move-list .move").nth(20).click();
  await see(page, "#history li:nth-child(4)", "Grundy: cover");
  assert.equal(await page.locator("#move-list").evaluate((list) => list.scrollTop), 0);
  assert.equal(await count(page, "#board .domino"), 4);

  await visit(page, "#play?sum=cram+7x9");
  await clickCells(page, 0, 1);
  await see(page, "#status", "Grundy is thinking");
  assert.equal(await count(page, "#board .domino"), 1);
  await page.locator("#last-move button").click();
  await button(page, "Move now").click();
  await seeLast(page, "Grundy: cover");
  await see(page, "#guess", "a guess");
  assert.ok(await page.locator("#lesson").isVisible());
});

journey("edited rules start a game, and a fault in them keeps the old one", twoPlayers("rules.lua 6"), async (page) => {
  const write = async (text) => {
    await page.getByRole("textbox", { name: "rules.lua" }).click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("Delete");
    await page.keyboard.type(text);
  };
  await clickCells(page, 5);
  await seeLast(page, "Player 1");
  await write("function moves(n) error('<b>bold</b>') end");
  await see(page, "#own-position .problem", "<b>bold</b>");
  await seeLast(page, "Player 1");
  await write("function moves(n) for k = 1, n do move(n - k) end end");
  await see(page, "#move-count", /^6$/);
  await page.goBack();
  await seeLast(page, "Player 1");
});

const countedGraph = `${twoPlayers("graph:graph.txt 3")}&text=${encodeURIComponent("3 2\n3 1\n1 2\n")}`;
journey("a graph whose first line may be its counts gets a warning and a switch", countedGraph, async (page) => {
  await see(page, "#move-count", /^2$/);
  await page.locator("#cautions").getByRole("button").click();
  await see(page, "#move-count", /^1$/);
});

journey("a game can be played from the keyboard, or from the list", "#play?sum=nim+3", async (page) => {
  await settled(page);
  await page.getByLabel("Show values").focus();
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await see(page, "#history li", "You: take 1 from heap 1");
  await see(page, "#status", "Grundy wins");
  await page.keyboard.press("Enter");
  await see(page, "#status", "Your move");
  await page.locator("#board .cell:focus").waitFor();

  await visit(page, twoPlayers("sprouts 2"));
  await page.getByRole("button", { name: /^Join A and B/ }).click();
  await seeLast(page, "join A and B");
  assert.deepEqual(await page.locator("#board .cell").allTextContents(), ["A", "B", "C"]);
});

journey("on a phone, pieces suit a finger and two taps make a move", twoPlayers("kayles 20 + ring:2 14"), async (page) => {
  await settled(page);
  for (const figure of [0, 1]) assert.ok((await cell(page, 0, figure).boundingBox()).width >= 38);
  await cell(page, 3).tap();
  await page.evaluate("document.activeElement.blur()"); // Safari gives a tapped button no focus.
  await cell(page, 4).tap();
  await seeLast(page, "take pins 4 and 5 of row 1");
  await page.locator("#last-move button").tap();
  await page.locator(".verdict").waitFor();
  assert.ok((await page.locator(".verdict").boundingBox()).y < 600);
  await page.getByText("Size and opponent").tap();
  await fitsAPhone(page);
  await expectAccessible(page);
  await visit(page, twoPlayers("lasker 3 5 6"));
  await page.evaluate("scrollTo(0, 0)");
  await cell(page, 2).tap();
  await see(page, "#prompt", "Which move?");
  await expectInView(page, "#board .selected");
  await page.getByText("Size and opponent").tap();
  await visit(page, twoPlayers("wythoff 20,2"));
  await page.locator("#board").scrollIntoViewIfNeeded();
  await expectInView(page, "#board .queen");
  await visit(page, twoPlayers("rules.lua 9"));
  await button(page, "edit rules.lua").tap();
  await expectInView(page, "#play-editor");
  for (const sum of ["wythoff 20,9", "arc-kayles:grid:3x4", "nim 30 2"]) {
    await visit(page, twoPlayers(sum));
    await fitsAPhone(page);
  }
  await page.getByRole("link", { name: "All games" }).tap();
  await page.locator(".thumbnail .drawing").first().waitFor();
  await fitsAPhone(page);
}, phone);
