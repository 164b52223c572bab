// What movies and pages share: a clock, and answers to their requests, that are the same in every run.
import {Clock} from './clock.mjs';

/**
 * @typedef {import('../record.mjs').Job} Job
 * @typedef {{width: number, height: number, x: number, y: number, covered: number[][]}} Screenshot As in a scene
 */

const START_OF_TIME = Date.UTC(2020, 0, 1, 12);
const REAL_MILLISECONDS_A_TURN = 250;
// A script that reads the clock this often in one go is waiting for it, so the clock then moves as it is read.
const READS_OF_A_STILL_CLOCK = 20000;
const READS_A_MILLISECOND = 1000;

const realNow = performance.now.bind(performance);

// Lets every promise that can settle do so.
function nextTask() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(channel.port1.close());
    channel.port2.postMessage(null);
  });
}

export class SteadyRun {
  clock = new Clock();
  /** @type {Screenshot[]} One for each frame so far */
  screenshots = [];
  /** @type {string[]} */
  warnings = [];
  failure = '';
  /** @type {number | undefined} In place of the clock's */
  pretendedDate;
  /** @type {(() => Promise<unknown>)[]} The clock stands still until they are answered. */
  #requests = [];
  #lastActivity = 0;
  #reads = 0;
  #waited = 0;

  /** @param {Job} job */
  constructor(job) {
    this.job = job;
    const now = performance.now = () => {
      if (++this.#reads > READS_OF_A_STILL_CLOCK && this.#reads % READS_A_MILLISECOND === 0) ++this.#waited;
      return this.clock.now + this.#waited;
    };
    const dateNow = () => this.pretendedDate ?? START_OF_TIME + now();
    window.Date = new Proxy(Object.assign(Date, {now: dateNow}), {
      construct: (date, parts, kind) => Reflect.construct(date, parts.length > 0 ? parts : [dateNow()], kind),
      apply: () => String(new Date()),
    });
    // Sound would end, and pace the timeline, by the real clock.
    Object.assign(window, {AudioContext: undefined, webkitAudioContext: undefined});
  }

  get hasAllFrames() {
    return this.screenshots.length >= this.job.frames;
  }

  /** Moves the clock by a millisecond. */
  tick() {
    this.clock.advance(1);
  }

  /** @param {{x?: number, y?: number, covered?: number[][]}} layout */
  addFrame({x = 0, y = 0, covered = []}) {
    const {width, height} = this.job;
    const near = (/** @type {number} */ place) => Math.max(-65536, Math.min(Math.round(place) || 0, 65536));
    this.screenshots.push({width, height, x: near(x), y: near(y), covered});
    this.#lastActivity = this.clock.now;
  }

  /**
   * Runs `answer` once all earlier ones are done.
   * @template Answer
   * @param {() => Promise<Answer>} answer
   * @returns {Promise<Answer>}
   */
  inTurn(answer) {
    return new Promise((resolve, reject) => this.#requests.push(() => answer().then(resolve, reject)));
  }

  /**
   * Runs a millisecond at a time, until the event is due, the recording is over, or it is time to report.
   * @param {{time: number, frame: number}} [event]
   */
  async advance(event) {
    const {clock} = this;
    const isDue = () => event !== undefined && clock.now >= event.time && this.screenshots.length >= event.frame;
    const isOver = () => this.hasAllFrames || clock.now >= Math.max(this.#lastActivity, event?.time ?? 0) + this.job.wait;
    const end = realNow() + REAL_MILLISECONDS_A_TURN;
    while (!this.failure && !isDue() && !isOver() && realNow() < end) {
      this.#reads = 0;
      this.tick();
      await nextTask();
      for (const request of this.#requests.splice(0)) {
        await request();
        await nextTask();
      }
    }
    const over = this.hasAllFrames || (isOver() && !isDue());
    const eventIsDue = isDue() && !over;
    if (eventIsDue) this.#lastActivity = clock.now;
    return {time: clock.now, over, eventIsDue, warnings: this.warnings.splice(0), failure: this.failure};
  }
}
