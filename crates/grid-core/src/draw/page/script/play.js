// One game: what each action of the player does, and what the page answers.
/* global MoveHistory, NoAnswer, Gestures, cellAt */
/* exported Play */

// In milliseconds. A long solution goes faster, to take no longer in all.
const SLOWEST_STEP = 500;
const LONGEST_SHOW = 30_000;

class Play {
  constructor(game, source, board, panel) {
    this.game = game;
    this.source = source;
    this.board = board;
    this.panel = panel;
    this.history = null;
    this.gestures = null;
    // While the solution is shown: its path so far, what is left of its way, and its count.
    this.show = null;
    this.held = null;
    this.cursor = null;
    this.answer = {};
    this.queue = Promise.resolve();
    this.waiting = 0;
  }

  // Actions run one after the other, since each may wait for the program. An action returns the page's answer:
  // perhaps a `message`, a `hint`, a `refused` cell or null, and `candidates` to choose from.
  act(action) {
    this.waiting++;
    this.panel.showBusy(true);
    this.queue = this.queue.then(async () => {
      try {
        this.answer = (await action()) ?? {};
      } catch (error) {
        if (!(error instanceof NoAnswer)) reportError(error);
        this.answer = { message: "The program does not answer. Your game is kept.", refused: null };
      }
      this.render();
      this.waiting--;
      this.panel.showBusy(this.waiting > 0);
    });
  }

  get position() {
    return this.gestures.position;
  }

  get isPlayable() {
    return !this.show && !this.position.isGoal && !this.position.isDeadEnd;
  }

  async start() {
    const first = await this.source.position([]);
    this.history = new MoveHistory(JSON.stringify([document.title, this.game, first.map, first.shapes, first.moves]));
    await this.history.load(path => this.source.position(path));
    await this.goTo(this.history.path);
    return { message: this.history.canUndo && this.isPlayable ? "Your game was kept." : "" };
  }

  // Tells whether the source has that position.
  async goTo(path) {
    const position = await this.source.position(path);
    if (!position) return false;
    this.gestures = new Gestures(position);
    this.held = this.gestures.isSteering ? (this.gestures.drags[0]?.from ?? null) : null;
    return true;
  }

  async move(move) {
    const index = this.position.moves.indexOf(move);
    if (!this.isPlayable || index < 0) return this.lasting();
    if (!(await this.goTo([...this.history.path, index]))) {
      return { message: "This page ends here. Undo leads back.", refused: move.press ?? move.drags[0]?.to ?? null };
    }
    this.history.add({ index, cost: move.cost });
    return {};
  }

  // Makes the one move that a gesture means, asks which of several, or else refuses it.
  choose(moves, refusal) {
    if (!this.isPlayable) return this.lasting();
    if (moves.length === 1) return this.move(moves[0]);
    return moves.length > 1 ? { message: "Which move?", candidates: moves } : refusal;
  }

  // What is said while the solution is shown stays, whatever the player tries.
  lasting() {
    return this.show ? this.answer : {};
  }

  arrow(name) {
    return this.choose(this.gestures.byArrow(name), { message: `Nothing can go ${name} now.`, refused: null });
  }

  tap(cell) {
    if (!this.isPlayable || cell === null) return this.lasting();
    const arriving = this.held === null ? [] : this.gestures.tapping(this.held, cell);
    const moves = arriving.length > 0 ? arriving : this.gestures.pressing(cell);
    if (moves.length === 0 && this.gestures.piece(cell).size > 0) return this.pickUp(cell);
    return this.choose(moves, { message: this.whyNot(cell), refused: cell });
  }

  pickUp(cell) {
    if (!this.isPlayable) return this.lasting();
    this.held = cell;
    return { message: "Now choose a dot.", hint: this.answer.hint };
  }

  whyNot(cell) {
    if (this.held !== null) return "It cannot go there. The dots show where it can.";
    if (this.game.hasDrags && this.gestures.shapeAt(cell)) return "That piece cannot move now.";
    return this.panel.instructions;
  }

  drag(from, to) {
    const map = this.position.map;
    const cell = cellAt(map, from);
    const canMove = this.gestures.piece(cell).size > 0 || this.gestures.isSteering;
    const refusal = canMove
      ? { message: "It cannot go that way.", refused: cellAt(map, to) }
      : { message: this.gestures.shapeAt(cell) ? "That piece cannot move now." : this.panel.instructions, refused: cell };
    return this.choose(this.gestures.dragging(cell, from, to), refusal);
  }

  // Moves the keyboard's cursor by rows and columns.
  point(rows, cols) {
    const map = this.position.map;
    const within = (at, length) => Math.max(0, Math.min(at, length - 1));
    const row = within(Math.floor(this.cursor / map.cols) + rows, map.rows);
    const col = within((this.cursor % map.cols) + cols, map.cols);
    this.cursor = this.cursor === null ? 0 : row * map.cols + col;
    return this.answer;
  }

  async undo() {
    if (this.show) return this.lasting();
    const isRestored = this.history.steps.length === 0 && this.history.canUndo;
    await this.goTo(this.history.pathAfterUndo);
    this.history.undo();
    return { message: isRestored ? "This is your game from before the restart." : "" };
  }

  async restart() {
    if (this.show || this.history.steps.length === 0) return this.lasting();
    await this.goTo([]);
    this.history.restart();
    return { message: "Restarted. Undo brings your game back." };
  }

  async solve(path) {
    this.panel.showStatus("", "Thinking…", "");
    return this.source.solution(path);
  }

  // Answers by `describe` if there is a way on from here.
  async ask(describe) {
    if (!this.isPlayable) return this.lasting();
    const { way, isProven } = await this.solve(this.history.path);
    if (way) return describe(way, isProven);
    const message = isProven ? "There is no way to the goal from here." : "No way on is known from here.";
    return { message: `${message} Undo leads back.`, refused: null };
  }

  hint() {
    return this.ask(way => {
      const hint = this.position.moves[way[0].index];
      if (hint.drags.length > 0) return { hint, message: "Move along the arrow on the board." };
      return { hint, message: hint.press === null ? "Press the yellow button." : "Tap the circled cell." };
    });
  }

  distance() {
    return this.ask((way, isProven) => {
      const left = this.panel.counted(way.reduce((sum, step) => sum + step.cost, 0));
      return { message: `The goal is ${isProven ? "" : "at most "}${left} away.` };
    });
  }

  // Shows the solution from here if there is one, and otherwise from the start. The player's game is not touched.
  async toggleSolution() {
    if (this.show) {
      await this.goTo(this.history.path);
      this.show = null;
      return { message: this.isPlayable ? "This is your game again." : "" };
    }
    const onwards = this.isPlayable ? (await this.solve(this.history.path)).way : null;
    const way = onwards ?? (await this.solve([])).way;
    const path = onwards ? this.history.path : [];
    await this.goTo(path);
    const pace = Math.min(SLOWEST_STEP, LONGEST_SHOW / way.length);
    this.show = { path, way: [...way], pace, count: onwards ? this.history.count : 0 };
    return this.continueShow(this.show);
  }

  continueShow(show) {
    if (show.way.length === 0) return { message: "That was a solution. Back returns to your game." };
    setTimeout(() => this.act(() => this.stepShow(show)), show.pace);
    return { message: "Showing a solution." };
  }

  async stepShow(show) {
    if (this.show !== show) return this.answer;
    const step = show.way.shift();
    show.path.push(step.index);
    show.count += step.cost;
    await this.goTo(show.path);
    return this.continueShow(show);
  }

  renderStatus() {
    const count = this.panel.counted(this.show?.count ?? this.history.count);
    const { message = "", refused } = this.answer;
    const isStuck = !this.position.isGoal && (this.position.isDeadEnd || this.position.moves.length === 0);
    if (this.show || (refused !== undefined && !this.isPlayable)) {
      this.panel.showStatus(`${count}.`, message, "");
    } else if (this.position.isGoal) {
      const par = this.history.count > this.game.par ? `It can be done in ${this.game.par}.` : "";
      this.panel.showStatus(`Solved in ${count}!`, par, "solved");
    } else if (isStuck) {
      this.panel.showStatus(`${count}.`, "This is a dead end. Undo leads back.", "refused");
    } else {
      this.panel.showStatus(`${count}.`, message, refused === undefined ? "" : "refused");
    }
  }

  render() {
    if (!this.gestures) {
      this.panel.showStatus("", this.answer.message, "refused");
      return;
    }
    const { hint = null, refused = null, candidates = [] } = this.answer;
    const held = this.isPlayable ? this.held : null;
    this.board.draw(this.gestures, { held, hint, refused, cursor: this.cursor });
    this.renderStatus();
    this.panel.showMoves(this.isPlayable ? this.position.moves : [], candidates, hint);
    let solutionLabel = "Solution";
    if (this.show) solutionLabel = this.show.way.length > 0 ? "Stop" : "Back";
    this.panel.showActions({
      canUndo: !this.show && this.history.canUndo,
      canRestart: !this.show && this.history.steps.length > 0,
      canAsk: this.isPlayable,
      solutionLabel,
    });
  }
}
