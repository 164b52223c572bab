// An unchanged OpenFL page, written into this window once its timers, random numbers and loading are ours.
import {SteadyRun} from './steady_run.mjs';

const FRAMES_A_SECOND = 60;

function seedRandomNumbers() {
  let state = 1;
  const next = () => {
    state = state + 0x9E3779B9 | 0;
    const mixed = Math.imul(state ^ state >>> 16, 0x85EBCA6B);
    const again = Math.imul(mixed ^ mixed >>> 13, 0xC2B2AE35);
    return (again ^ again >>> 16) >>> 0;
  };
  Math.random = () => next() / 2 ** 32;
  Object.assign(crypto, {
    getRandomValues(/** @type {ArrayBufferView} */ array) {
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, at, bytes) => (bytes[at] = next()));
      return array;
    },
  });
}

/**
 * A Haxe build hides its classes, but each Stage3D is given its context under this name.
 * @param {(stage3D: any, context: any) => void} found
 */
function watchForContexts(found) {
  const values = new WeakMap();
  Object.defineProperty(Object.prototype, 'context3D', {
    configurable: true,
    get() {
      return values.has(this) ? values.get(this) : Object.getPrototypeOf(this)?.context3D;
    },
    set(context) {
      values.set(this, context);
      if (context && typeof this.requestContext3D === 'function') found(this, context);
    },
  });
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {(event: Event) => void} [first] Hears of it before the page's listeners do
 * @returns {Promise<string>} The type of the next event among them
 */
function nextEvent(target, types, first) {
  const listening = new AbortController();
  return new Promise((resolve) => {
    const hear = (/** @type {Event} */ event) => {
      if (!event.isTrusted) return;
      listening.abort();
      first?.(event);
      resolve(event.type);
    };
    for (const type of types) target.addEventListener(type, hear, {capture: true, signal: listening.signal});
  });
}

/**
 * As in a browser, an error ends only the callback that throws it.
 * @param {() => void} callback
 */
function runReportingErrors(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}

export class PageRun extends SteadyRun {
  /** @type {Map<number, {due: number, period?: number, run: () => void}>} */
  #timers = new Map();
  #lastTimer = 0;
  /** @type {{recorder: any, stage3D: any, canvas?: Element} | undefined} */
  #watched;
  /** @type {string | undefined} */
  #text;

  /** @param {import('../record.mjs').Job} job */
  constructor(job) {
    super(job);
    seedRandomNumbers();
    this.#takeOverTimers();
    this.#takeOverPromises();
    this.#takeOverRequests();
    this.#takeOverImages();
    Object.assign(HTMLMediaElement.prototype, {canPlayType: () => ''}); // so that nothing waits for a sound
    watchForContexts((stage3D, context) => {
      if (this.#watched) return void this.warnings.push('the page has another Context3D, and only its first is recorded');
      const recorder = new (/** @type {any} */ (window).S3drefRecorder)(context, {frames: job.frames});
      this.#watched = {recorder, stage3D, canvas: context.gl?.canvas};
    });
  }

  /**
   * @param {string} url
   * @param {string} html
   */
  async open(url, html) {
    history.replaceState(null, '', url);
    document.open();
    const loaded = new Promise((resolve) => addEventListener('load', resolve));
    document.write(html);
    document.close();
    await loaded;
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (node instanceof HTMLScriptElement && node.src && !node.noModule && /^$|script|module/.test(node.type)) {
          const ran = nextEvent(node, ['load', 'error']);
          this.inTurn(() => ran);
        }
      }
    }).observe(document, {childList: true, subtree: true});
  }

  tick() {
    const {clock} = this;
    const frameAt = (/** @type {number} */ time) => Math.floor(time * FRAMES_A_SECOND / 1000);
    if (frameAt(clock.now + 1) > frameAt(clock.now)) clock.advance(1);
    else ++clock.now;
    for (const [id, timer] of [...this.#timers]) {
      if (timer.due > clock.now || !this.#timers.has(id)) continue;
      if (timer.period) timer.due += timer.period;
      else this.#timers.delete(id);
      runReportingErrors(timer.run);
    }
    this.#countFrames();
  }

  /**
   * The next piece of the scene; empty at its end, or if there was no context.
   * @param {number} size
   */
  takeText(size) {
    const text = /** @type {string} */ (this.#text ?? this.#watched?.recorder.text() ?? '');
    this.#text = text.slice(size);
    return text.slice(0, size);
  }

  #countFrames() {
    if (!this.#watched) return;
    const {recorder, stage3D, canvas} = this.#watched;
    this.failure ||= recorder.obstacle?.message ?? '';
    while (this.screenshots.length < recorder.frames) {
      const {x = 0, y = 0} = canvas?.getBoundingClientRect() ?? {};
      this.addFrame({x: x + (stage3D.get_x?.() ?? 0), y: y + (stage3D.get_y?.() ?? 0)});
    }
  }

  #takeOverTimers() {
    const start = (/** @type {boolean} */ repeats) => (/** @type {any} */ action, delay = 0, /** @type {unknown[]} */ ...values) => {
      const wait = Math.max(1, Number(delay) || 0);
      const run = () => (typeof action === 'function' ? action : new Function(action))(...values);
      this.#timers.set(++this.#lastTimer, {due: this.clock.now + wait, period: repeats ? wait : undefined, run});
      return this.#lastTimer;
    };
    const stop = (/** @type {number} */ id) => void this.#timers.delete(id);
    Object.assign(window, {setTimeout: start(false), setInterval: start(true), clearTimeout: stop, clearInterval: stop});
    const requestFrame = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) => requestFrame((time) => runReportingErrors(() => callback(time)));
  }

  #takeOverPromises() {
    const bodies = ['arrayBuffer', 'blob', 'json', 'text'];
    /** @type {[any, string[]][]} */
    const owners = [[window, ['fetch', 'createImageBitmap']], [Response.prototype, bodies], [Blob.prototype, ['arrayBuffer', 'text']],
                    [HTMLImageElement.prototype, ['decode']], [FontFace.prototype, ['load']], [document.fonts, ['load']]];
    const run = this;
    for (const [owner, names] of owners) {
      for (const name of names) {
        const original = owner[name];
        owner[name] = function (/** @type {unknown[]} */ ...values) {
          return run.inTurn(async () => original.apply(this, values));
        };
      }
    }
  }

  #takeOverRequests() {
    const {open, send} = XMLHttpRequest.prototype;
    const blocking = new WeakSet();
    const run = this;
    XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...values) {
      if (values.length > 2 && !values[2]) blocking.add(this);
      else blocking.delete(this);
      open.apply(this, /** @type {any} */ (values));
    };
    XMLHttpRequest.prototype.send = function (/** @type {any} */ body) {
      if (blocking.has(this)) return send.call(this, body);
      run.inTurn(async () => {
        const ended = nextEvent(this, ['loadend']);
        send.call(this, body);
        await ended;
      });
    };
  }

  // An image loads at once, but says so in its turn.
  #takeOverImages() {
    const source = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src'));
    const loading = new WeakSet();
    const run = this;
    Object.defineProperty(HTMLImageElement.prototype, 'src', {
      ...source,
      set(url) {
        source.set?.call(this, url);
        if (loading.has(this) || this.loading === 'lazy') return;
        loading.add(this);
        const outcome = nextEvent(this, ['load', 'error'], (event) => event.stopImmediatePropagation());
        run.inTurn(async () => {
          const type = await outcome;
          loading.delete(this);
          this.dispatchEvent(new Event(type));
        });
      },
    });
  }
}
