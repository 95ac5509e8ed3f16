// A state is [is a goal, [its map, then its shapes], [name, next state, renaming, ...for each move]].
// Maps, shapes, names and renamings are indices into `parts`. A next state beyond `states` is not on this page.
const [board, statusLine, moveButtons] = ["board", "status", "moves"].map(id => document.getElementById(id));
const ARROWS = new Map([["left", "←"], ["up", "↑"], ["down", "↓"], ["right", "→"]]);

function movesOf(state) {
  const flat = states[state][2], moves = [];
  for (let at = 0; at < flat.length; at += 3) {
    moves.push({ name: parts[flat[at]], to: flat[at + 1], renaming: parts[flat[at + 2]] });
  }
  return moves;
}

const entries = states.map(() => []), atEdge = [], arrowsUsed = new Set();
states.forEach((_, from) => {
  for (const move of movesOf(from)) {
    if (move.to < states.length) entries[move.to].push(from);
    else atEdge.push(from);
    if (ARROWS.has(move.name)) arrowsUsed.add(move.name);
  }
});

// The fewest moves from each state to one of these, or -1: a breadth-first search against the moves.
function distancesTo(ends) {
  const distances = new Int32Array(states.length).fill(-1), queue = [...new Set(ends)];
  for (const end of queue) distances[end] = 0;
  for (const to of queue) {
    for (const from of entries[to]) {
      if (distances[from] < 0) {
        distances[from] = distances[to] + 1;
        queue.push(from);
      }
    }
  }
  return distances;
}

const toGoal = distancesTo([...states.keys()].filter(state => states[state][0]));
const toEdge = distancesTo(atEdge);

// Each position so far, with the labels that its pieces really have.
let trail = [{ state: 0, labels: new Map() }];
let selected = null, hinted = null, timer = null;
const now = () => trail[trail.length - 1];
const shown = label => now().labels.get(label) ?? label;
const shapesOf = state => states[state][1].slice(1).map(part => parts[part]);
const covers = (shapes, [row, col]) =>
  shapes.some(shape => shape.strips.some(([r, c, length]) => r === row && c <= col && col < c + length));

// The shapes that a move takes away, and those that it puts down.
function changes(move) {
  if (move.to >= states.length) return { from: [], to: [] };
  const [before, after] = [now().state, move.to].map(shapesOf);
  const key = shape => shape.ink + shape.strips;
  const only = (these, those) => these.filter(shape => !those.some(other => key(other) === key(shape)));
  return { from: only(before, after), to: only(after, before) };
}

function nameOf(move) {
  const label = changes(move).from.find(shape => shape.label && move.name.startsWith(shape.label))?.label;
  return label ? shown(label) + move.name.slice(label.length) : move.name;
}

function bestMove() {
  const left = toGoal[now().state];
  return left > 0 ? movesOf(now().state).find(move => toGoal[move.to] === left - 1) : undefined;
}

function describe() {
  const { state } = now(), made = trail.length - 1, left = toGoal[state];
  const moves = count => `${count} move${count === 1 ? "" : "s"}`;
  if (left === 0) return ["solved", `Solved in ${moves(made)}!`];
  if (left > 0) return ["", `${moves(made)} made; ${toEdge[state] < 0 ? "" : "at most "}${left} left.`];
  if (toEdge[state] < 0) return ["stuck", "Dead end: the goal cannot be reached from here. Undo or restart."];
  return ["stuck", "This page holds only the positions around the solution, and knows no way on from here."];
}

function outline(shapes, kind) {
  const path = shapes.flatMap(shape => shape.strips).map(([row, col, length]) => `M${col} ${row}h${length}v1h-${length}z`);
  return `<path class="${kind}" d="${path.join("")}" fill="${kind === "from" ? "#fff" : "#1d2026"}" opacity=".35"/>`;
}

function button(text, move) {
  const element = document.createElement("button");
  element.textContent = text;
  element.disabled = !move;
  if (move) element.setAttribute("aria-label", nameOf(move));
  element.classList.toggle("hint", Boolean(move && hinted && move.to === hinted.to));
  element.onclick = () => act(() => play(move));
  return element;
}

function render(remark = "") {
  const { state } = now(), map = parts[states[state][1][0]], moves = movesOf(state);
  const marked = hinted ? [hinted] : selected ? moves.filter(move => covers(changes(move).from, selected)) : [];
  board.setAttribute("viewBox", `-.1 -.1 ${map.cols + 0.2} ${map.rows + 0.2}`);
  // The markup is the library's own, with every label escaped. Rings go above the pieces.
  const shapes = shapesOf(state).sort((a, b) => (a.ink === "Target") - (b.ink === "Target"));
  board.innerHTML = map.svg + shapes.map(shape => shape.svg).join("")
    + outline(marked.flatMap(move => changes(move).from), "from") + outline(marked.flatMap(move => changes(move).to), "to");
  for (const text of board.querySelectorAll("text")) text.textContent = shown(text.textContent);
  const [kind, words] = describe();
  statusLine.className = kind;
  statusLine.textContent = `${words} ${remark}`.trim();

  const focused = [...moveButtons.children].indexOf(document.activeElement);
  const arrows = [...ARROWS].filter(([name]) => arrowsUsed.has(name));
  moveButtons.replaceChildren(
    ...arrows.map(([name, arrow]) => button(arrow, moves.find(move => move.name === name))),
    ...moves.filter(move => !ARROWS.has(move.name) || move !== moves.find(other => other.name === move.name))
      .map(move => button(nameOf(move), move)));
  if (focused >= 0) {
    const usable = [...moveButtons.children].filter(element => !element.disabled);
    (usable.includes(moveButtons.children[focused]) ? moveButtons.children[focused] : usable[0])?.focus();
  }
}

function play(move) {
  if (move.to >= states.length) {
    return "That move leaves this page, which holds only the positions around the solution.";
  }
  const labels = new Map(now().labels);
  for (const [stored, real] of Object.entries(move.renaming)) labels.set(stored, shown(real));
  trail.push({ state: move.to, labels });
}

// Runs an action, which may return a remark, and shows the result.
function act(action) {
  clearTimeout(timer);
  selected = hinted = null;
  render(action());
}

function showSolution() {
  while (toGoal[now().state] < 0 && trail.length > 1) trail.pop();
  const step = () => act(() => {
    const move = bestMove();
    if (!move) return;
    play(move);
    timer = setTimeout(step, 300);
  });
  timer = setTimeout(step, 300);
}

const actions = {
  undo() { if (trail.length > 1) trail.pop(); },
  restart() { trail.length = 1; },
  hint() {
    hinted = bestMove();
    return hinted ? `Try ${nameOf(hinted)}.` : "";
  },
  show() {
    if (toGoal[now().state] === 0) trail.length = 1;
    showSolution();
  },
};
for (const [id, action] of Object.entries(actions)) document.getElementById(id).onclick = () => act(action);

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase(), way = key.replace("arrow", "");
  const action = new Map([["u", actions.undo], ["r", actions.restart], ["h", actions.hint], ["s", actions.show]]).get(key);
  if (action) act(action);
  if (!arrowsUsed.has(way)) return;
  event.preventDefault();
  const move = movesOf(now().state).find(move => move.name === way);
  if (move) act(() => play(move));
});

// A click on a piece with one move makes it. A piece with several is selected, and waits for a click on where to go.
board.onclick = event => {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
  const cell = [Math.floor(point.y), Math.floor(point.x)], piece = selected;
  const moves = movesOf(now().state).map(move => ({ ...move, change: changes(move) }));
  const reach = ({ change: { from, to } }) =>
    from.length && to.length ? Math.hypot(...[0, 1].map(axis => from[0].strips[0][axis] - to[0].strips[0][axis])) : 0;
  const arriving = moves.filter(move => covers(move.change.to, cell) && !covers(move.change.from, cell));
  const chosen = piece ? arriving.filter(move => covers(move.change.from, piece)).sort((a, b) => reach(a) - reach(b)) : [];
  const leaving = moves.filter(move => covers(move.change.from, cell));
  act(() => {
    const only = leaving.length ? leaving : arriving;
    if (chosen.length || only.length === 1) return play(chosen[0] ?? only[0]);
    if (leaving.length) {
      selected = cell;
      return "Now click where it should go.";
    }
  });
};

document.getElementById("help").textContent = (arrowsUsed.size ? "Move with the arrow keys, or click" : "Click")
  + " a piece and then where it should go. Keys: U undoes, R restarts, H gives a hint, S shows the solution.";
render();
