// Plays a page as a visitor would: by arrow keys where it offers them, and otherwise by clicking on the board.
const press = key => dispatchEvent(new KeyboardEvent("keydown", { key }));
const said = () => document.getElementById("status").textContent;
const made = () => Number(said().match(/\d+/)[0]);

function expect(holds, what) {
  if (!holds) throw new Error(`${what}: ${said()}`);
}

// The cells that a hint shades, as points on the screen.
function shaded(kind) {
  const strips = [...document.querySelector(`path.${kind}`).getAttribute("d").matchAll(/M(\d+) (\d+)h(\d+)/g)];
  const cells = strips.flatMap(([, col, row, length]) => Array.from({ length }, (_, step) => [+col + step, +row]));
  const screen = document.getElementById("board").getScreenCTM();
  return cells.map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(screen));
}

function click({ x, y }) {
  document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y, bubbles: true }));
}

function followHint() {
  const before = made();
  document.getElementById("hint").click();
  const name = said().match(/Try (.*)\.$/)[1], left = Number(said().match(/(\d+) left/)[1]);
  if (["up", "down", "left", "right"].includes(name)) return press(`Arrow${name}`);
  const [from, to] = [shaded("from"), shaded("to")];
  for (const end of to.filter(cell => !from.some(other => other.x === cell.x && other.y === cell.y))) {
    click(from[0]);
    if (made() === before) click(end);
    if (said().startsWith("Solved") || said().includes(` ${left - 1} left`)) return;
    press("u");
  }
  // Where several moves of a piece cover the same cells, the button tells them apart.
  expect(before > 0, "the first move cannot be clicked");
  press("h");
  document.querySelector("button.hint").click();
}

try {
  followHint();
  press("u");
  expect(made() === 0, "undo");
  while (!said().startsWith("Solved") && made() < 999) followHint();
  const moves = made();
  press("r");
  expect(made() === 0, "restart");
  document.getElementById("show").click();
  setTimeout(() => (document.title = said().startsWith("Solved") ? `played ${moves} moves` : said()), 60000);
} catch (error) {
  document.title = String(error);
}
