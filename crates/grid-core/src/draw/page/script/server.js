// The rules, from the running program. It answers as `TableSource` does.
/* exported ServerSource */

class NoAnswer extends Error {}

class ServerSource {
  constructor() {
    this.known = null;
  }

  async ask(question, path) {
    try {
      const response = await fetch(`/${question}?moves=${path.join(",")}`);
      return response.ok ? await response.json() : null;
    } catch (cause) {
      throw new NoAnswer(question, { cause });
    }
  }

  position(path) {
    return this.ask("position", path);
  }

  // A player who follows the last way gets the rest of it: a new search might lead back and forth.
  async solution(path) {
    const known = this.known;
    if (known && path.length >= known.from && path.every((index, at) => index === known.path[at])) {
      return { ...known.solution, way: known.solution.way.slice(path.length - known.from) };
    }
    const solution = (await this.ask("solution", path)) ?? { way: null, isProven: false };
    if (solution.way) {
      this.known = { solution, from: path.length, path: [...path, ...solution.way.map(step => step.index)] };
    }
    return solution;
  }
}
