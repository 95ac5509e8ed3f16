// Starts the game, and turns pointers, buttons and keys into its actions.
/* global GAME, TABLE, TableSource, ServerSource, BoardView, Panel, Play, cellAt, between, lengthOf */

// A pointer that goes less far than this, in cells and in pixels, taps.
const LONGEST_TAP = { cells: 0.35, pixels: 8 };

const ARROW_KEYS = new Map([
  ["ArrowLeft", { name: "left", rows: 0, cols: -1 }],
  ["ArrowUp", { name: "up", rows: -1, cols: 0 }],
  ["ArrowDown", { name: "down", rows: 1, cols: 0 }],
  ["ArrowRight", { name: "right", rows: 0, cols: 1 }],
]);

function listenToPointer(play, board) {
  let touch = null;
  const hasTravelled = event =>
    lengthOf(between(touch.from, board.pointOf(event))) >= LONGEST_TAP.cells &&
    Math.hypot(event.clientX - touch.down.clientX, event.clientY - touch.down.clientY) >= LONGEST_TAP.pixels;
  const isFollowed = event => event.pointerId === touch?.down.pointerId;

  board.element.addEventListener("pointerdown", event => {
    if (!event.isPrimary || event.button !== 0 || !play.gestures) return;
    board.element.setPointerCapture(event.pointerId);
    const from = board.pointOf(event);
    touch = { down: event, from, cell: cellAt(play.position.map, from), isDragging: false };
    play.cursor = null;
  });
  board.element.addEventListener("pointermove", event => {
    if (!isFollowed(event)) return;
    const { cell, from } = touch;
    const canMove = play.isPlayable && play.gestures.piece(cell).size > 0;
    if (!touch.isDragging && hasTravelled(event)) {
      touch.isDragging = true;
      if (canMove) play.act(() => play.pickUp(cell));
    }
    if (touch.isDragging && canMove) board.carry(cell, between(from, board.pointOf(event)));
  });
  board.element.addEventListener("pointerup", event => {
    if (!isFollowed(event)) return;
    const { cell, from } = touch;
    const to = board.pointOf(event);
    board.putDown();
    // A piece that is dragged back to where it was stays there.
    if (hasTravelled(event)) play.act(() => play.drag(from, to));
    else if (!touch.isDragging) play.act(() => play.tap(cell));
    touch = null;
  });
  board.element.addEventListener("pointercancel", () => {
    board.putDown();
    touch = null;
  });
  // Otherwise Chromium takes a quick swipe for a fling, and swallows the next tap to stop it.
  board.element.addEventListener("touchmove", event => event.preventDefault(), { passive: false });
}

function listenToButtonsAndKeys(play) {
  const actions = [
    { id: "undo", key: "u", run: () => play.undo() },
    { id: "hint", key: "h", run: () => play.hint() },
    { id: "distance", key: "d", run: () => play.distance() },
    { id: "solution", key: "s", run: () => play.toggleSolution() },
    { id: "restart", key: "r", run: () => play.restart() },
  ];
  for (const { id, run } of actions) document.getElementById(id).addEventListener("click", () => play.act(run));

  addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROW_KEYS.get(event.key);
    const action = actions.find(({ key }) => key === event.key.toLowerCase());
    if (arrow && GAME.hasArrows) {
      play.act(() => play.arrow(arrow.name));
    } else if (arrow) {
      play.board.element.focus();
      play.act(() => play.point(arrow.rows, arrow.cols));
    } else if (event.key === "Enter" && event.target === play.board.element) {
      play.act(() => play.tap(play.cursor));
    } else if (action) {
      play.act(action.run);
    } else {
      return;
    }
    event.preventDefault();
  });
}

function main() {
  const board = new BoardView(document.getElementById("board"));
  const panel = new Panel(GAME, {
    onArrow: name => play.act(() => play.arrow(name)),
    onMove: move => play.act(() => play.move(move)),
  });
  const play = new Play(GAME, TABLE ? new TableSource(TABLE) : new ServerSource(), board, panel);
  play.act(() => play.start());
  listenToPointer(play, board);
  listenToButtonsAndKeys(play);
}

main();
