// Takes animation frames away from the browser, so that a player runs only when it is told to.
export class Clock {
  now = 0;
  /** @type {Map<number, FrameRequestCallback>} */
  #waiting = new Map();
  #lastId = 0;

  constructor() {
    window.requestAnimationFrame = (callback) => {
      this.#waiting.set(++this.#lastId, callback);
      return this.#lastId;
    };
    window.cancelAnimationFrame = (id) => this.#waiting.delete(id);
  }

  /**
   * Gives one animation frame. A WebGL canvas keeps what it draws until the current task ends.
   * @param {number} milliseconds
   */
  advance(milliseconds) {
    this.now += milliseconds;
    const due = [...this.#waiting.values()];
    this.#waiting.clear();
    for (const callback of due) callback(this.now);
  }
}
