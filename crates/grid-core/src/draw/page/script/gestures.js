// Which moves a tap, a drag or a swipe means in one position.
/* global centreOf, cellAt, between, lengthOf, cellsOf */
/* exported Gestures */

// A swipe may stray this far from the way that a piece goes: the cosine of 30°.
const LEAST_ALIGNMENT = 0.866;

// The items that `measure` finds least.
function leastBy(items, measure) {
  const least = Math.min(...items.map(measure));
  return items.filter(item => measure(item) < least + 0.01);
}

class Gestures {
  constructor(position) {
    this.position = position;
    this.moves = position.moves;
    this.drags = this.moves.flatMap(move => move.drags.map(drag => ({ ...drag, move })));
  }

  centre(cell) {
    return centreOf(this.position.map, cell);
  }

  shift(drag) {
    return between(this.centre(drag.from), this.centre(drag.to));
  }

  // Whether the piece goes as a whole, and does not turn.
  isSlide(move) {
    const first = move.drags[0];
    const isWhole = move.drags.length === this.piece(first.from).size;
    return isWhole && move.drags.every(drag => lengthOf(between(this.shift(first), this.shift(drag))) < 0.05);
  }

  // The drags of every move that the piece on this cell can make.
  dragsOfPiece(cell) {
    const moves = new Set(this.drags.filter(drag => drag.from === cell).map(drag => drag.move));
    return this.drags.filter(drag => moves.has(drag.move));
  }

  // The cells of the piece on this cell, if it can move.
  piece(cell) {
    return new Set(this.dragsOfPiece(cell).map(drag => drag.from));
  }

  // The topmost piece that is drawn on a cell, whether or not it can move.
  shapeAt(cell) {
    return this.position.shapes.findLast(shape => cellsOf(shape).includes(cell));
  }

  // Whether the player steers one piece, which then need not be picked up first.
  get isSteering() {
    const cells = this.piece(this.drags[0]?.from);
    return this.moves.some(move => move.arrow) && this.drags.every(drag => cells.has(drag.from));
  }

  pressing(cell) {
    return this.moves.filter(move => move.press !== null && move.press === cell);
  }

  byArrow(arrow) {
    return this.moves.filter(move => move.arrow === arrow);
  }

  // The cells to tap next, once the piece on `held` is picked up.
  destinations(held) {
    const piece = this.piece(held);
    return new Set(this.dragsOfPiece(held).map(drag => drag.to).filter(cell => !piece.has(cell)));
  }

  // A turn that takes the held cell there comes first. Otherwise the piece goes just far enough to cover the cell.
  tapping(held, cell) {
    if (!this.destinations(held).has(cell)) return [];
    const covering = this.dragsOfPiece(held).filter(drag => drag.to === cell);
    const turns = covering.filter(drag => drag.from === held && !this.isSlide(drag.move));
    const shortest = turns.length > 0 ? turns : leastBy(covering, drag => lengthOf(this.shift(drag)));
    const exact = shortest.filter(drag => drag.from === held);
    return movesOf(exact.length > 0 ? exact : shortest);
  }

  // The moves that take `cell` to the point, or else that way and as near to it as they can.
  dragging(cell, from, to) {
    const own = this.drags.filter(drag => drag.from === cell);
    const exact = own.filter(drag => drag.to === cellAt(this.position.map, to));
    if (exact.length > 0) return movesOf(exact);
    const swipe = between(from, to);
    const aligned = own.filter(drag => alignment(swipe, this.shift(drag)) >= LEAST_ALIGNMENT);
    if (aligned.length === 0 && this.isSteering) return this.byArrow(arrowOf(swipe));
    return movesOf(leastBy(aligned, drag => lengthOf(between(swipe, this.shift(drag)))));
  }

  // The drag to show for a move: if there is one, a drag that two taps make as well.
  clearestDrag(move) {
    const isClear = drag => {
      const moves = this.tapping(drag.from, drag.to);
      return moves.length === 1 && moves[0] === move;
    };
    return move.drags.find(isClear) ?? move.drags.find(drag => drag.from !== drag.to);
  }
}

function movesOf(drags) {
  return [...new Set(drags.map(drag => drag.move))];
}

// The cosine of the angle between two vectors.
function alignment(one, other) {
  return (one.x * other.x + one.y * other.y) / (lengthOf(one) * lengthOf(other));
}

function arrowOf(swipe) {
  if (Math.abs(swipe.x) > Math.abs(swipe.y)) return swipe.x > 0 ? "right" : "left";
  return swipe.y > 0 ? "down" : "up";
}
