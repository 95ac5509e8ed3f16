// Where the cells of a map are. A cell is its index in reading order, and a point is in cells.
/* exported centreOf, cellAt, between, lengthOf, cellsOf */

function centreOf(map, cell) {
  if (map.centres) return { x: map.centres[cell][0], y: map.centres[cell][1] };
  return { x: (cell % map.cols) + 0.5, y: Math.floor(cell / map.cols) + 0.5 };
}

// The vector from one point to another.
function between(from, to) {
  return { x: to.x - from.x, y: to.y - from.y };
}

function lengthOf(vector) {
  return Math.hypot(vector.x, vector.y);
}

// The cell under a point, or null.
function cellAt(map, point) {
  if (point.x < 0 || point.y < 0 || point.x >= map.width || point.y >= map.height) return null;
  if (!map.centres) return Math.floor(point.y) * map.cols + Math.floor(point.x);
  let nearest = null;
  let least = 0.75;
  for (const cell of map.centres.keys()) {
    const distance = lengthOf(between(point, centreOf(map, cell)));
    if (distance < least) {
      nearest = cell;
      least = distance;
    }
  }
  return nearest;
}

// The cells of a shape that is a piece.
function cellsOf(shape) {
  return shape.strips.flatMap(([first, length]) => Array.from({ length }, (_, step) => first + step));
}
