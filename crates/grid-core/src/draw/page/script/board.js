// Draws the board. All markup is the library's own, with every label escaped.
/* global between, lengthOf, cellsOf */
/* exported BoardView */

// A larger map is shown through a window of this many cells, which follows the pieces that move.
const WIDEST_WINDOW = 32;
const BOARD_MARGIN = 0.12;

function circle(kind, { x, y }, radius) {
  return `<circle class="${kind}" cx="${x}" cy="${y}" r="${radius}"/>`;
}

// A white halo keeps the line visible on any colour.
function stroke(kind, path) {
  return `<path class="halo" d="${path}"/><path class="${kind}" d="${path}"/>`;
}

function arrowPath(from, to) {
  const shaft = between(from, to);
  const along = { x: (0.2 * shaft.x) / lengthOf(shaft), y: (0.2 * shaft.y) / lengthOf(shaft) };
  const left = `${to.x - along.x + along.y} ${to.y - along.y - along.x}`;
  const right = `${to.x - along.x - along.y} ${to.y - along.y + along.x}`;
  return `M${from.x} ${from.y}L${to.x} ${to.y}M${left}L${to.x} ${to.y}L${right}`;
}

class BoardView {
  constructor(element) {
    this.element = element;
    this.element.innerHTML = "<g></g><g></g><g></g><g></g>";
    [this.floor, this.shapes, this.walls, this.marks] = element.children;
    this.gestures = null;
    this.window = null;
  }

  // The point of the map under a pointer.
  pointOf(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM().inverse());
  }

  draw(gestures, marks) {
    const { map, shapes } = gestures.position;
    if (map.floor !== this.gestures?.position.map.floor) {
      this.floor.innerHTML = map.floor;
      this.walls.innerHTML = map.walls;
    }
    if (gestures !== this.gestures) {
      this.gestures = gestures;
      this.shapes.innerHTML = shapes.map(shape => `<g>${shape.svg}</g>`).join("");
      this.frame();
    }
    this.marks.innerHTML = this.selection(marks.held) + this.hint(marks.hint) + this.refusal(marks.refused);
    if (marks.cursor !== null) this.marks.innerHTML += circle("cursor", gestures.centre(marks.cursor), 0.48);
  }

  // Shows the whole map, or a window that is moved when the steered piece nears its edge.
  frame() {
    const { map } = this.gestures.position;
    const steered = this.gestures.isSteering ? this.gestures.drags[0] : undefined;
    if (steered) {
      const centre = this.gestures.centre(steered.from);
      const place = (start, at, length) => {
        const isInside = at > start + WIDEST_WINDOW / 4 && at < start + (3 * WIDEST_WINDOW) / 4;
        return Math.max(0, Math.min(isInside ? start : Math.round(at - WIDEST_WINDOW / 2), length - WIDEST_WINDOW));
      };
      this.window = {
        x: place(this.window?.x ?? 0, centre.x, map.width),
        y: place(this.window?.y ?? 0, centre.y, map.height),
        width: Math.min(map.width, WIDEST_WINDOW),
        height: Math.min(map.height, WIDEST_WINDOW),
      };
    } else if (this.gestures.moves.length > 0) {
      this.window = null;
    }
    const { x, y, width, height } = this.window ?? { x: 0, y: 0, width: map.width, height: map.height };
    const box = [x - BOARD_MARGIN, y - BOARD_MARGIN, width + 2 * BOARD_MARGIN, height + 2 * BOARD_MARGIN];
    this.element.setAttribute("viewBox", box.join(" "));
  }

  selection(held) {
    if (held === null) return "";
    const dot = cell => circle("destination", this.gestures.centre(cell), 0.1);
    return circle("held", this.gestures.centre(held), 0.33) + [...this.gestures.destinations(held)].map(dot).join("");
  }

  hint(move) {
    if (!move) return "";
    const drag = this.gestures.clearestDrag(move);
    if (drag) return stroke("hint", arrowPath(this.gestures.centre(drag.from), this.gestures.centre(drag.to)));
    if (move.press === null) return "";
    const centre = this.gestures.centre(move.press);
    return circle("halo", centre, 0.28) + circle("hint", centre, 0.28);
  }

  refusal(cell) {
    if (cell === null) return "";
    const { x, y } = this.gestures.centre(cell);
    return stroke("refusal", `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4`);
  }

  // Lets the piece on a cell follow the pointer by `shift`, unless it is drawn as one shape with others.
  carry(cell, shift) {
    const shape = this.gestures.shapeAt(cell);
    const piece = this.gestures.piece(cell);
    if (!shape || !cellsOf(shape).every(part => piece.has(part))) return;
    const element = this.shapes.children[this.gestures.position.shapes.indexOf(shape)];
    element.setAttribute("transform", `translate(${shift.x} ${shift.y})`);
  }

  putDown() {
    for (const element of this.shapes.children) element.removeAttribute("transform");
  }
}
