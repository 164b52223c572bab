// A movie in Ruffle, whose stand-ins send their calls as requests.
import {coverOf} from './cover.mjs';
import {loadMovie} from './ruffle.mjs';
import {SteadyRun} from './steady_run.mjs';

const LOG_REQUEST = /\/s3dref-log\/([01])\/(-?\d+)\/(-?\d+)$/; // see stand_ins/s3dref/standins/Log.hx
const UNFILLED_UPLOAD = /\/s3dref-log\/unfilled$/;
const PANIC = /^panicked at [^]*?(?=\n\nStack:|$)/;
const ERROR = /^%cERROR%c \S+ ([^]*)/;
const OUR_DOING = /audio backend|FetchError/; // sound is off, and a refused download has its own warning
const MISSING_CLASS = /#1065: Variable (\S+) is not defined|#1014: Class (\S+) could not be found/;
const AIR_CLASS = new RegExp('^(flash\\.(data|desktop|filesystem|html)\\b.*|(.*[.:])?(Native[A-Z]\\w*|File|FileMode|FileStream|Screen|' +
                             'ExtensionContext|HTMLLoader|InvokeEvent|SQL\\w+|EncryptedLocalStore|StageWebView|StageText|StageOrientation\\w*))$');
// Ruffle's own tests are seeded from this date. Its generator shifts right, so twice that gives their numbers once one is spent.
const SEEDING_DATE = 2 * Date.parse('2001-02-03T04:05:06+05:45');
const SEEDING = 's3dref: seeding'; // see stand_ins/s3dref/standins/Runtime.hx

const realFetch = window.fetch.bind(window);

/** @param {ArrayBuffer} bytes */
function isMovie(bytes) {
  return /^[FCZ]WS$/.test(String.fromCharCode(...new Uint8Array(bytes.slice(0, 3))));
}

// Lets a canvas be read at any time, and not only right after it was drawn.
function keepDrawingBuffers() {
  const {getContext} = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(/** @type {string} */ kind, options = {}) {
      return getContext.call(/** @type {any} */ (this), kind, {...options, preserveDrawingBuffer: true});
    },
  });
}

export class MovieRun extends SteadyRun {
  /** @type {Awaited<ReturnType<loadMovie>> | undefined} */
  #player;
  #logBytes = 0;

  /**
   * @param {string} url
   * @param {import('../record.mjs').Job} job
   */
  static async start(url, job) {
    const run = new MovieRun(url, job);
    keepDrawingBuffers();
    // The stand-ins draw nothing, so on a transparent stage only the display list shows.
    run.#player = await loadMovie(job, {url, base: run.folder, wmode: 'transparent'});
    const {element, api} = run.#player;
    api.traceObserver = (/** @type {string} */ line) => (run.pretendedDate = line === SEEDING ? SEEDING_DATE : undefined);
    // Without a GPU, Ruffle would open this over the movie when the mouse arrives, and it would take the clicks.
    element.shadowRoot?.getElementById('hardware-acceleration-modal')?.remove();
    element.focus();
    return run;
  }

  /**
   * @param {string} url
   * @param {import('../record.mjs').Job} job
   */
  constructor(url, job) {
    super(job);
    this.folder = new URL('.', url).href;
    const ruffle = new URL('../ruffle/', location.href).href;
    window.fetch = (...parts) => {
      const request = new Request(...parts);
      const movieHasStarted = this.clock.now > 0;
      if (!movieHasStarted && request.url.startsWith(ruffle)) return realFetch(request);
      return this.inTurn(() => this.#answer(request));
    };
    console.log = (text) => this.#hear(String(text));
    console.error = (error) => this.#hear(String(error));
  }

  /** @param {{time: number, frame: number}} [event] */
  async advance(event) {
    const state = await super.advance(event);
    if (this.#player?.element.shadowRoot?.querySelector('#panic')) state.failure ||= 'Ruffle cannot play the movie';
    return state;
  }

  /** @param {Request} request */
  async #answer(request) {
    const [frames, x, y] = LOG_REQUEST.exec(request.url)?.slice(1).map(Number) ?? [];
    if (frames !== undefined) return this.#keepLog(await request.blob(), frames > 0 ? {x, y} : undefined);
    if (UNFILLED_UPLOAD.test(request.url)) return this.#refuseUnfilledUpload();

    const response = await realFetch(`../file/${encodeURIComponent(request.url.replace(/\?.*/, ''))}`);
    if (!response.ok) throw new TypeError('Failed to fetch');
    let bytes = await response.arrayBuffer();
    const name = request.url.replace(this.folder, '');
    if (isMovie(bytes)) bytes = await this.#post(`instrument/${encodeURIComponent(name)}`, new Blob([bytes]));
    // One piece that is there already, so that it arrives at once.
    const body = new ReadableStream({start: (stream) => [stream.enqueue(new Uint8Array(bytes)), stream.close()]});
    const whole = new Response(body, {headers: {'Content-Length': String(bytes.byteLength)}});
    return Object.defineProperties(whole, {url: {value: request.url}, arrayBuffer: {value: async () => bytes}});
  }

  #refuseUnfilledUpload() {
    if (!this.hasAllFrames) {
      this.failure ||= `before frame ${this.screenshots.length} it uploads a bitmap from drawToBitmapData, whose pixels a ` +
          'recording cannot give it; only earlier frames can be recorded';
    }
    return new Response();
  }

  /**
   * @param {Blob} calls
   * @param {{x: number, y: number}} [frame] The viewport's place, if they end with a frame
   */
  async #keepLog(calls, frame) {
    if (this.hasAllFrames) return new Response();
    const index = this.screenshots.length;
    this.#logBytes += calls.size;
    if (this.#logBytes > this.job.maxLogBytes) {
      this.failure = `by frame ${index} its calls pass the limit of ${this.job.maxLogBytes / 2 ** 20} MiB (--raise-limits raises it)`;
    } else {
      await this.#post('log', calls);
    }
    if (frame) this.addFrame({...frame, covered: this.#player && index >= this.job.firstFrame ? coverOf(this.#player.canvas) : []});
    return new Response();
  }

  /**
   * @param {string} route
   * @param {Blob} body
   */
  async #post(route, body) {
    const response = await realFetch(`../${route}`, {method: 'POST', body}).catch(() => undefined);
    if (!response?.ok) this.failure = 'a temporary file cannot be written';
    return response?.arrayBuffer() ?? new ArrayBuffer(0);
  }

  /** @param {string} text What Ruffle logs */
  #hear(text) {
    const [panic, error] = [PANIC.exec(text)?.[0], ERROR.exec(text)?.[1]];
    if (panic) this.failure ||= `Ruffle ${panic}`;
    if (!error || OUR_DOING.test(error)) return;
    const missing = MISSING_CLASS.exec(error)?.slice(1).join('') ?? '';
    this.warnings.push(AIR_CLASS.test(missing) ? `the movie needs AIR's class ${missing}, and is run as Flash Player would run it`
                                               : `Ruffle says: ${error.replaceAll(this.folder, '')}`);
  }
}
