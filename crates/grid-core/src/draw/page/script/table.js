// The rules, from the table in the page. `table.rs` describes how it is packed.
/* exported TableSource */

class TableSource {
  constructor(table) {
    this.table = table;
    this.values = new Map([...table.digits].map((digit, value) => [digit, value]));
    this.offsets = new Uint32Array(table.count);
    this.cursor = 0;
    for (let number = 0; number < table.count; number++) {
      this.offsets[number] = this.cursor;
      this.readRecord();
    }
  }

  readNumber() {
    const base = this.values.size / 2;
    let number = 0;
    for (let place = 1; ; place *= base) {
      const value = this.values.get(this.table.positions[this.cursor++]);
      number += (value % base) * place;
      if (value < base) return number;
    }
  }

  readList(readItem) {
    const items = [];
    for (let count = this.readNumber(); count > 0; count--) items.push(readItem());
    return items;
  }

  readRecord() {
    const flags = this.readNumber();
    return {
      isGoal: flags % 2 === 1,
      isDeadEnd: flags >= 2,
      best: this.readNumber() - 1,
      map: this.table.maps[this.readNumber()],
      shapes: this.readList(() => this.table.shapes[this.readNumber()]),
      links: this.readList(() => ({ move: this.table.moves[this.readNumber()], next: this.readNumber() })),
    };
  }

  record(number) {
    if (number >= this.table.count) return null;
    this.cursor = this.offsets[number];
    return this.readRecord();
  }

  recordAfter(path) {
    let record = this.record(0);
    for (const index of path) {
      const link = record?.links[index];
      record = link ? this.record(link.next) : null;
    }
    return record;
  }

  // The position after these moves, or null if it is not on the page.
  async position(path) {
    const record = this.recordAfter(path);
    return record && { ...record, moves: record.links.map(link => link.move) };
  }

  // The `way` to a goal as each move's index and cost, or null. `isProven` says that none is better.
  async solution(path) {
    const way = [];
    let record = this.recordAfter(path);
    const isProven = this.table.isComplete || record.isDeadEnd;
    while (record.best >= 0) {
      const link = record.links[record.best];
      way.push({ index: record.best, cost: link.move.cost });
      record = this.record(link.next);
    }
    return { way: record.isGoal ? way : null, isProven };
  }
}
