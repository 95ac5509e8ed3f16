// Someone at a page, who sees only what it shows and acts by real pointer events.
import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

// The point in the middle of a square.
export function cell(row, col) {
  return { x: col + 0.5, y: row + 0.5 };
}

export async function visit(test, url, device) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", error => errors.push(error));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  const visitor = new Visitor(page, device.hasTouch ? await context.newCDPSession(page) : null);
  await visitor.settle();
  return visitor;
}

class Visitor {
  // Without a `touchscreen`, the visitor has a mouse.
  constructor(page, touchscreen) {
    this.page = page;
    this.touchscreen = touchscreen;
  }

  async settle() {
    await this.page.waitForSelector('#panel[aria-busy="false"]');
  }

  status() {
    return this.page.innerText("#status");
  }

  async count() {
    return Number((await this.page.innerText("#count")).match(/\d+/)[0]);
  }

  // The markup of the pieces, to tell whether any has moved.
  pieces() {
    return this.page.innerHTML("#board > g:nth-child(2)");
  }

  sees(selector) {
    return this.page.locator(selector).count();
  }

  async press(label) {
    const button = this.page.getByRole("button", { name: label, exact: true });
    await (this.touchscreen ? button.tap() : button.click());
    await this.settle();
  }

  async key(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  onScreen(point) {
    return this.page.evaluate(onBoard => {
      const matrix = document.getElementById("board").getScreenCTM();
      const { x, y } = new DOMPoint(onBoard.x, onBoard.y).matrixTransform(matrix);
      return { x, y };
    }, point);
  }

  async tap(point) {
    const { x, y } = await this.onScreen(point);
    await (this.touchscreen ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.settle();
  }

  async drag(from, to) {
    const start = await this.onScreen(from);
    const end = await this.onScreen(to);
    if (this.touchscreen) {
      const touch = (type, touchPoints) => this.touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", [start]);
      await touch("touchMove", [{ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }]);
      await touch("touchMove", [end]);
      await touch("touchEnd", []);
    } else {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y, { steps: 2 });
      await this.page.mouse.up();
    }
    await this.settle();
  }

  // Asks for a hint, and gives the ends of its arrow, or the middle of its circle as `from` alone.
  async hint() {
    await this.press("Hint");
    return this.page.$eval("#board .hint", mark => {
      if (mark.tagName === "circle") return { from: { x: mark.cx.baseVal.value, y: mark.cy.baseVal.value } };
      const [fromX, fromY, toX, toY] = mark.getAttribute("d").match(/[\d.]+/g).map(Number);
      return { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } };
    });
  }

  // `how` is "drag" or "tap".
  async followHint(how) {
    const { from, to } = await this.hint();
    if (to && how === "drag") return this.drag(from, to);
    await this.tap(from);
    if (to) await this.tap(to);
  }

  async playToEnd(how) {
    for (let moves = 0; !(await this.status()).startsWith("Solved"); moves++) {
      assert.ok(moves < 300, "the hints lead nowhere");
      const before = await this.pieces();
      await this.followHint(how);
      assert.notEqual(await this.pieces(), before, await this.status());
    }
  }

  // With SCREENSHOTS set to a folder, saves one there for a person to look at.
  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  }
}
