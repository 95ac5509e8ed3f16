// `--serve` plays by the real rules, and answers nothing else.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";

import { servePage } from "./programs.js";
import { DESKTOP, PHONE, cell, visit } from "./visitor.js";

async function statusOf(url, options) {
  const [response] = await once(request(url, options).end(), "response");
  response.resume();
  return response.statusCode;
}

test("a served game goes on where a table would end, and hints lead to the goal", async context => {
  const { url } = await servePage(context, "lights_out");
  const visitor = await visit(context, url, PHONE);
  const lamps = [24, 22, 20, 18, 16, 14, 10, 6];
  for (const lamp of lamps) await visitor.tap(cell(Math.floor(lamp / 5), lamp % 5));
  await visitor.page.reload();
  await visitor.settle();
  assert.equal(await visitor.count(), lamps.length);
  for (const lamp of lamps.slice(1)) await visitor.tap(cell(Math.floor(lamp / 5), lamp % 5));
  await visitor.playToEnd("tap");
});

test("the 15-puzzle is solved from far off its plan", async context => {
  const { url } = await servePage(context, "sliding_tiles", "1 2 3 7 4 5 6 11 8 9 10 15 12 13 14 0");
  const visitor = await visit(context, url, DESKTOP);
  for (const arrow of ["Right", "Down", "Left", "Up", "Right", "Down", "Left", "Up"]) {
    for (let times = 0; times < 3; times++) await visitor.key(`Arrow${arrow}`);
  }
  assert.equal(await visitor.count(), 24);
  await visitor.playToEnd("drag");
});

test("when the program has ended, the page says so and keeps the game", async context => {
  const { url, interrupt } = await servePage(context, "ice_slide");
  const visitor = await visit(context, url, DESKTOP);
  await visitor.followHint("drag");
  assert.equal(await interrupt(), 0);
  await visitor.press("Undo");
  assert.match(await visitor.status(), /^1 move.*does not answer/);
});

test("only requests for the game, to its own address, are answered", async context => {
  const { url } = await servePage(context, "ice_slide");
  for (const [status, options] of [
    [200, { path: "/" }],
    [200, { path: "/position?moves=0" }],
    [403, { path: "/", headers: { host: "example.test" } }],
    [403, { path: "/solution?moves=", headers: { "sec-fetch-site": "cross-site" } }],
    [404, { path: "/Cargo.toml" }],
    [404, { path: "/position?moves=9" }],
    [400, { path: "/position?moves=up" }],
    [405, { path: "/", method: "POST" }],
    [431, { path: `/position?moves=${"0,".repeat(20_001)}` }],
  ]) {
    assert.equal(await statusOf(url, options), status, options.path.slice(0, 40));
  }
});
