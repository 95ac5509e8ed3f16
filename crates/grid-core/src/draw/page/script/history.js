// The player's moves, which outlive a restart and a reload.
/* exported MoveHistory */

// The 32-bit FNV-1a hash.
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

class MoveHistory {
  // Games with another `description` are kept apart.
  constructor(description) {
    this.key = `grid-game-${hashOf(description)}`;
    // Each attempt is a list of steps. Restart begins another, and Undo leads back to the one before.
    this.attempts = [[]];
  }

  get steps() {
    return this.attempts.at(-1);
  }

  get path() {
    return this.steps.map(step => step.index);
  }

  get count() {
    return this.steps.reduce((sum, step) => sum + step.cost, 0);
  }

  get canUndo() {
    return this.steps.length > 0 || this.attempts.length > 1;
  }

  get pathAfterUndo() {
    if (this.steps.length > 0) return this.path.slice(0, -1);
    return (this.attempts.at(-2) ?? []).map(step => step.index);
  }

  add(step) {
    this.steps.push(step);
    this.save();
  }

  undo() {
    if (this.steps.length > 0) this.steps.pop();
    else if (this.attempts.length > 1) this.attempts.pop();
    this.save();
  }

  restart() {
    if (this.steps.length > 0) this.attempts.push([]);
    this.save();
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this.attempts));
    } catch {
      // A browser that keeps nothing can still play.
    }
  }

  // Takes up the saved game, as far as `isLegal` accepts the paths of its attempts.
  async load(isLegal) {
    let saved;
    try {
      saved = JSON.parse(localStorage.getItem(this.key)) ?? [];
    } catch {
      return;
    }
    const attempts = [];
    for (const steps of saved) {
      if (await isLegal(steps.map(step => step.index))) attempts.push(steps);
    }
    if (attempts.length > 0) this.attempts = attempts;
  }
}
