// A movie whose clock, random numbers and downloads are the same in every run.
import {Clock} from './clock.mjs';
import {loadMovie} from './ruffle.mjs';

const START_OF_TIME = Date.UTC(2020, 0, 1, 12);
const REAL_MILLISECONDS_A_TURN = 250;
const LOG_REQUEST = /\/s3dref-log\/([01])$/; // with the number of frames; see stand_ins/s3dref/standins/Log.hx
const UNFILLED_UPLOAD = /\/s3dref-log\/unfilled$/;
const PANIC = /^panicked at [^]*?(?=\n\nStack:|$)/;
const ERROR = /^%cERROR%c \S+ ([^]*)/;
const OUR_DOING = /audio backend|FetchError/; // sound is off, and a refused download has its own warning

const realFetch = window.fetch.bind(window);
const realNow = performance.now.bind(performance);

/**
 * Ruffle seeds Math.random from the date, so that is fixed as well.
 * @param {Clock} clock
 */
function tellTimeBy(clock) {
  performance.now = () => clock.now;
  window.Date = /** @type {any} */ (class extends Date {
    /** @param {[]} parts */
    constructor(...parts) {
      super(.../** @type {[]} */ (parts.length > 0 ? parts : [Date.now()]));
    }

    static now() {
      return START_OF_TIME + clock.now;
    }
  });
  // Sound would end, and pace the timeline, by the real clock.
  Object.assign(window, {AudioContext: undefined, webkitAudioContext: undefined});
}

// Lets every promise that can settle do so.
function nextTask() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(channel.port1.close());
    channel.port2.postMessage(null);
  });
}

/** @param {ArrayBuffer} bytes */
function isMovie(bytes) {
  return /^[FCZ]WS$/.test(String.fromCharCode(...new Uint8Array(bytes.slice(0, 3))));
}

export class MovieRun {
  /** @type {HTMLElement | undefined} */
  element;
  #clock = new Clock();
  #frames = 0;
  #logBytes = 0;
  #lastActivity = 0;
  /** @type {(() => Promise<void>)[]} The movie's requests. Its clock stands still until they are answered. */
  #requests = [];
  /** @type {string[]} */
  #warnings = [];
  #failure = '';

  /**
   * @param {string} url
   * @param {import('../record.mjs').Job} job
   */
  static async start(url, job) {
    const run = new MovieRun(url, job);
    run.element = (await loadMovie(job, {url, base: run.folder})).element;
    // Without a GPU, Ruffle would open this over the movie when the mouse arrives, and it would take the clicks.
    run.element.shadowRoot?.getElementById('hardware-acceleration-modal')?.remove();
    run.element.focus();
    return run;
  }

  /**
   * @param {string} url
   * @param {import('../record.mjs').Job} job
   */
  constructor(url, job) {
    this.job = job;
    this.folder = new URL('.', url).href;
    tellTimeBy(this.#clock);
    const ruffle = new URL('../ruffle/', url).href;
    window.fetch = (...parts) => {
      const request = new Request(...parts);
      const movieHasStarted = this.#clock.now > 0;
      if (!movieHasStarted && request.url.startsWith(ruffle)) return realFetch(request);
      return new Promise((resolve, reject) => this.#requests.push(() => this.#answer(request).then(resolve, reject)));
    };
    console.log = (text) => this.#hear(String(text));
    console.error = (error) => this.#hear(String(error));
  }

  /**
   * Runs the movie a millisecond at a time, until the event is due, the recording is over, or it is time to report.
   * @param {{time: number, frame: number}} [event]
   */
  async advance(event) {
    const clock = this.#clock;
    const isDue = () => event !== undefined && clock.now >= event.time && this.#frames >= event.frame;
    const isOver = () => this.#frames >= this.job.frames ||
        clock.now >= Math.max(this.#lastActivity, event?.time ?? 0) + this.job.wait;
    const end = realNow() + REAL_MILLISECONDS_A_TURN;
    while (!this.#failure && !isDue() && !isOver() && realNow() < end) {
      clock.advance(1);
      await this.#settle();
    }
    if (this.element?.shadowRoot?.querySelector('#panic')) this.#failure ||= 'Ruffle cannot play the movie';
    const over = this.#frames >= this.job.frames || (isOver() && !isDue());
    const eventIsDue = isDue() && !over;
    if (eventIsDue) this.#lastActivity = clock.now;
    return {time: clock.now, over, eventIsDue, warnings: this.#warnings.splice(0), failure: this.#failure};
  }

  async #settle() {
    await nextTask();
    for (const request of this.#requests.splice(0)) {
      await request();
      await nextTask();
    }
  }

  /** @param {Request} request */
  async #answer(request) {
    const frames = LOG_REQUEST.exec(request.url)?.[1];
    if (frames !== undefined) return this.#keepLog(await request.blob(), Number(frames));
    if (UNFILLED_UPLOAD.test(request.url)) return this.#refuseUnfilledUpload();

    const isInside = request.url.startsWith(this.folder);
    const name = isInside ? request.url.slice(this.folder.length) : request.url.replace(new URL('..', this.folder).href, '../');
    const response = isInside ? await realFetch(request.url) : undefined;
    if (!response?.ok) {
      this.#warnings.push(`the movie cannot load ${name}, which is no file of its folder`);
      throw new TypeError('Failed to fetch');
    }
    let bytes = await response.arrayBuffer();
    if (isMovie(bytes)) bytes = await this.#post(`instrument/${encodeURIComponent(name)}`, new Blob([bytes]));
    // One piece that is there already, so that it arrives at once.
    const body = new ReadableStream({start: (stream) => [stream.enqueue(new Uint8Array(bytes)), stream.close()]});
    const whole = new Response(body, {headers: {'Content-Length': String(bytes.byteLength)}});
    return Object.defineProperties(whole, {url: {value: request.url}, arrayBuffer: {value: async () => bytes}});
  }

  #refuseUnfilledUpload() {
    if (this.#frames < this.job.frames) {
      this.#failure ||= `before frame ${this.#frames} it uploads a bitmap from drawToBitmapData, whose pixels a recording ` +
          'cannot give it; only earlier frames can be recorded';
    }
    return new Response();
  }

  /**
   * @param {Blob} calls
   * @param {number} frames
   */
  async #keepLog(calls, frames) {
    if (this.#frames >= this.job.frames) return new Response();
    this.#logBytes += calls.size;
    if (this.#logBytes > this.job.maxLogBytes) {
      this.#failure = `by frame ${this.#frames} its calls pass the limit of ${this.job.maxLogBytes / 2 ** 20} MiB (--raise-limits raises it)`;
    } else {
      await this.#post('log', calls);
    }
    this.#frames += frames;
    if (frames > 0) this.#lastActivity = this.#clock.now;
    return new Response();
  }

  /**
   * @param {string} route
   * @param {Blob} body
   */
  async #post(route, body) {
    const response = await realFetch(`../${route}`, {method: 'POST', body}).catch(() => undefined);
    if (!response?.ok) this.#failure = 'a temporary file cannot be written';
    return response?.arrayBuffer() ?? new ArrayBuffer(0);
  }

  /** @param {string} text What Ruffle logs */
  #hear(text) {
    const [panic, error] = [PANIC.exec(text)?.[0], ERROR.exec(text)?.[1]];
    if (panic) this.#failure ||= `Ruffle ${panic}`;
    if (error && !OUR_DOING.test(error)) this.#warnings.push(`Ruffle says: ${error.replaceAll(this.folder, '')}`);
  }
}
