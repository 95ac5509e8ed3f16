// The words and buttons around the board.
/* exported Panel */

const ARROWS = new Map([["left", "←"], ["up", "↑"], ["down", "↓"], ["right", "→"]]);

function element(id) {
  return document.getElementById(id);
}

class Panel {
  // `onArrow` is called with an arrow's name, and `onMove` with a move that has a button of its own.
  constructor(game, { onArrow, onMove }) {
    this.game = game;
    this.onMove = onMove;
    this.arrows = new Map();
    this.named = [];
    for (const [name, symbol] of game.hasArrows ? ARROWS : []) {
      const button = this.addButton(symbol, () => onArrow(name));
      button.setAttribute("aria-label", name);
      this.arrows.set(name, button);
    }
    element("how").textContent = this.instructions;
    element("keys").textContent = `Keys: ${this.keys}U undo, H hint, D distance, S solution, R restart.`;
  }

  get instructions() {
    const ways = [];
    if (this.game.hasDrags) ways.push("Drag a piece, or tap it and then where it should go.");
    if (this.game.hasPresses) ways.push("Tap a cell to press it.");
    if (this.game.hasArrows && !this.game.hasDrags) ways.push("Swipe, or press the arrows.");
    return ways.length > 0 ? ways.join(" ") : "Press the button of a move.";
  }

  get keys() {
    if (this.game.hasArrows) return "arrows move, ";
    return this.game.hasDrags || this.game.hasPresses ? "arrows point, Enter taps, " : "";
  }

  // `1 move`, `2 moves`.
  counted(count) {
    return `${count} ${count === 1 ? this.game.singular : this.game.plural}`;
  }

  addButton(text, onClick) {
    const button = document.createElement("button");
    button.textContent = text;
    button.addEventListener("click", onClick);
    element("moves").append(button);
    return button;
  }

  showBusy(isBusy) {
    element("panel").setAttribute("aria-busy", isBusy);
  }

  // `tone` is "", "refused" or "solved".
  showStatus(count, message, tone) {
    element("count").textContent = count;
    element("message").textContent = message;
    element("status").className = tone;
  }

  showActions({ canUndo, canRestart, canAsk, solutionLabel }) {
    element("undo").disabled = !canUndo;
    element("restart").disabled = !canRestart;
    element("hint").disabled = !canAsk;
    element("distance").disabled = !canAsk;
    element("solution").textContent = solutionLabel;
  }

  // The arrows stay, so that a wrong one gets an answer. A move that cannot be pointed at gets a button, as do
  // the `candidates` of a gesture that could mean several.
  showMoves(moves, candidates, hint) {
    const hasArrow = move => this.arrows.has(move.arrow) && move === moves.find(other => other.arrow === move.arrow);
    for (const [name, button] of this.arrows) {
      button.classList.toggle("illegal", !moves.some(move => move.arrow === name));
      button.classList.toggle("hint", hint !== null && hint.arrow === name && hasArrow(hint));
    }
    const focused = this.named.indexOf(document.activeElement);
    for (const button of this.named) button.remove();
    this.named = [];
    for (const move of moves) {
      const canPoint = move.drags.length > 0 || move.press !== null || hasArrow(move);
      if (canPoint && !candidates.includes(move)) continue;
      const button = this.addButton(move.name, () => this.onMove(move));
      this.named.push(button);
      if (move === hint) {
        button.classList.add("hint");
        button.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    }
    if (focused >= 0) (this.named[focused] ?? this.named[0])?.focus();
  }
}
