// Every example's page is played to its end, by pointing alone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { writePage } from "./programs.js";
import { DESKTOP, PHONE, visit } from "./visitor.js";

const EXAMPLES = [
  ["bloxorz"],
  ["ice_slide"],
  ["klotski"],
  ["lights_out"],
  ["lights_out", "--hex"],
  ["move_robot"],
  ["peg_solitaire"],
  ["ricochet"],
  ["rush_hour"],
  ["sliding_tiles"],
  ["sokoban"],
  ["sokoban", "--pushes"],
];
const WAYS = [
  { how: "drag", device: DESKTOP, name: "dragging a mouse" },
  { how: "tap", device: PHONE, name: "tapping a phone" },
];

for (const example of EXAMPLES) {
  for (const { how, device, name } of WAYS) {
    test(`${example.join(" ")} is solved by ${name}`, async context => {
      const { url, best } = writePage(...example);
      const visitor = await visit(context, url, device);
      assert.notEqual(await visitor.page.innerText("#goal"), "");
      assert.notEqual(await visitor.page.innerText("#rules"), "");
      await visitor.hint();
      await visitor.screenshot(`${example.join("")}-${how}`);
      await visitor.playToEnd(how);
      assert.doesNotMatch(await visitor.status(), /can be done/);
      // The answer of peg solitaire starts with its positions.
      if (example[0] !== "peg_solitaire") assert.equal(await visitor.count(), best);
    });
  }
}
