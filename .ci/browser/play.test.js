// Pointing does what it seems to, and no game is lost.
import assert from "node:assert/strict";
import { test } from "node:test";

import { inputFile, writePage } from "./programs.js";
import { DESKTOP, PHONE, SIDEWAYS, cell, visit } from "./visitor.js";

const rink = () => writePage("ice_slide", inputFile("rink", "...#\n....\n#...")).url;
// A is two cells from its stop at B, which can go up or down. C cannot move.
const lot = () => writePage("rush_hour", ["oooooo", "oooooo", "AAooBo", "ooooBo", "oooooo", "CCxooo"].join("")).url;

test("only the piece that was touched moves, and only at the second tap", async context => {
  const visitor = await visit(context, lot(), PHONE);
  const start = await visitor.pieces();
  await visitor.tap(cell(2, 0));
  assert.equal(await visitor.sees("#board .destination"), 2);
  await visitor.tap(cell(2, 5));
  assert.equal(await visitor.pieces(), start);
  assert.match(await visitor.status(), /cannot go there/);
  assert.equal(await visitor.sees("#board .refusal"), 1);

  await visitor.tap(cell(2, 2));
  const tapped = await visitor.pieces();
  await visitor.press("Undo");
  await visitor.drag(cell(2, 0), cell(2, 1));
  assert.equal(await visitor.pieces(), tapped);
  assert.equal(await visitor.count(), 1);
});

test("a wrong move is answered", async context => {
  const visitor = await visit(context, lot(), DESKTOP);
  await visitor.tap(cell(5, 0));
  assert.match(await visitor.status(), /^0 moves.*cannot move/);
  await visitor.drag(cell(2, 0), cell(4, 0));
  assert.match(await visitor.status(), /^0 moves.*cannot go that way/);
  await visitor.drag(cell(0, 0), cell(0, 2));
  assert.equal(await visitor.count(), 0);
});

test("a keyboard points where there are no arrows", async context => {
  const visitor = await visit(context, lot(), DESKTOP);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowRight", "ArrowRight", "Enter"]) {
    await visitor.key(key);
  }
  assert.equal(await visitor.count(), 1);
});

test("a swipe steers the only piece, and nothing counts after a win", async context => {
  const visitor = await visit(context, rink(), PHONE);
  await visitor.press("up");
  assert.match(await visitor.status(), /^0 moves.*up/);
  await visitor.drag(cell(1, 1), cell(1, 2));
  await visitor.drag(cell(0, 2), cell(1, 2));
  await visitor.press("right");
  assert.match(await visitor.status(), /^Solved in 3 moves/);
  await visitor.key("ArrowLeft");
  await visitor.drag(cell(2, 3), cell(2, 1));
  assert.match(await visitor.status(), /^Solved in 3 moves/);
});

test("a tap right after a swipe is not lost", async context => {
  const visitor = await visit(context, rink(), PHONE);
  // Whether the browser takes a swipe for a fling depends on its speed.
  for (let tries = 0; tries < 25; tries++) {
    await visitor.drag(cell(0, 0), cell(0, 2));
    assert.equal(await visitor.count(), 1);
    await visitor.press("Undo");
    assert.equal(await visitor.count(), 0);
  }
});

test("the distance shows only on request", async context => {
  const visitor = await visit(context, rink(), DESKTOP);
  assert.doesNotMatch(await visitor.page.innerText("body"), /3/);
  await visitor.press("How far?");
  assert.match(await visitor.status(), /is 3 moves away/);
});

test("a game outlives a restart and a reload", async context => {
  const visitor = await visit(context, rink(), DESKTOP);
  await visitor.key("ArrowRight");
  await visitor.key("ArrowDown");
  const played = await visitor.pieces();
  await visitor.press("Restart");
  assert.equal(await visitor.count(), 0);
  await visitor.page.reload();
  await visitor.settle();
  await visitor.press("Undo");
  assert.equal(await visitor.count(), 2);
  assert.equal(await visitor.pieces(), played);
});

test("the solution can be stopped, and is not the player's win", async context => {
  const visitor = await visit(context, writePage("ice_slide").url, DESKTOP);
  await visitor.followHint("drag");
  const played = await visitor.pieces();
  await visitor.press("Solution");
  await visitor.press("Stop");
  assert.equal(await visitor.pieces(), played);

  await visitor.press("Solution");
  await visitor.page.getByRole("button", { name: "Back" }).waitFor();
  assert.match(await visitor.status(), /^7 moves. That was a solution/);
  await visitor.press("Back");
  assert.equal(await visitor.pieces(), played);
  assert.equal(await visitor.count(), 1);
});

test("at the edge of its table the page says that Undo leads back", async context => {
  const visitor = await visit(context, writePage("lights_out").url, PHONE);
  for (let lamp = 24; !(await visitor.status()).includes("Undo leads back"); lamp -= 2) {
    assert.ok(lamp > 0, "the table has no edge");
    await visitor.tap(cell(Math.floor(lamp / 5), lamp % 5));
  }
  const count = await visitor.count();
  await visitor.press("Undo");
  assert.equal(await visitor.count(), count - 1);
  await visitor.playToEnd("tap");
});

for (const [name, device] of Object.entries({ PHONE, SIDEWAYS })) {
  test(`all buttons are in sight and stay put on ${name}`, async context => {
    const visitor = await visit(context, writePage("bloxorz").url, device);
    const boxes = () =>
      visitor.page.$$eval("button, #board", all => all.map(each => each.getBoundingClientRect().toJSON()));
    const before = await boxes();
    for (const box of before) {
      assert.ok(box.left >= 0 && box.right <= device.viewport.width, JSON.stringify(box));
      assert.ok(box.top >= 0 && box.bottom <= device.viewport.height, JSON.stringify(box));
    }
    await visitor.tap(cell(5, 0));
    await visitor.screenshot(`refused-${name}`);
    assert.match(await visitor.status(), /cannot go there/);
    assert.deepEqual(await boxes(), before);
  });
}
