// Runs bundled scenes one after another in one page, which it replaces when the runtime in it has failed.

/**
 * @typedef {import('./page/player.mjs').Frame} Frame
 * @typedef {import('./page/player.mjs').Ending} Ending
 * @typedef {import('playwright-core').JSHandle<import('./page/player.mjs').Player>} PlayerHandle
 */

// What Ruffle logs where it gives up: a panic, or an error that ActionScript cannot catch.
const DISTRESS = /^(panicked at [^]*?)(?:\n\nStack:|$)|^%cERROR%c.*?(RustError\(.*\))/;
const LACK = /^RustError\(Unimplemented\("(.*)"\)\)$/;

export class SceneRunner {
  /** @type {PlayerHandle | undefined} */
  #player;
  /** @type {import('playwright-core').Page | undefined} */
  #page;
  /** @type {string | undefined} */
  #distress;

  /**
   * @param {import('./browser.mjs').Browser} browser
   * @param {string} runtime 'ruffle' or 'openfl'
   */
  constructor(browser, runtime) {
    this.browser = browser;
    this.runtime = runtime;
  }

  describe() {
    return this.#guarded(async () => (await this.#open()).evaluate((player) => player.describe()));
  }

  /**
   * Throws if the runtime fails.
   * @param {Buffer} bundle
   * @param {(frame: Frame) => void} onFrame
   */
  run(bundle, onFrame) {
    return this.#play(bundle, async (handle) => {
      const result = await handle.evaluate((player) => player.next());
      return 'rgba' in result ? void onFrame(result) : result;
    });
  }

  /**
   * The same, with each frame's time in place of its picture.
   * @param {Buffer} bundle
   * @param {(milliseconds: number) => void} onTime
   */
  time(bundle, onTime) {
    return this.#play(bundle, async (handle) => {
      const result = await handle.evaluate((player) => player.timeNext());
      return typeof result === 'number' ? void onTime(result) : result;
    });
  }

  /**
   * @param {Buffer} bundle
   * @param {(handle: PlayerHandle) => Promise<Ending | undefined>} playFrame
   * @returns {Promise<Ending>}
   */
  async #play(bundle, playFrame) {
    try {
      const ending = await this.#guarded(async () => {
        const handle = await this.#start(bundle);
        for (;;) {
          const result = await playFrame(handle);
          if (result) return result;
        }
      });
      // OpenFL's contexts share a cache of WebGL's state, which a call that throws half way leaves wrong.
      if (this.runtime === 'openfl' && 'errors' in ending && ending.errors.length > 0) this.#player = undefined;
      return ending;
    } catch (error) {
      const lack = LACK.exec(/** @type {Error} */ (error).message);
      if (!lack) throw error;
      return {unsupported: `not implemented: ${lack[1]}`};
    }
  }

  /** @param {Buffer} bundle */
  async #start(bundle) {
    const {site} = this.browser;
    site.routes.set('scene', (_, response) => response.writeHead(200, {'Cache-Control': 'no-store'}).end(bundle));
    const handle = await this.#open();
    await handle.evaluate((player, url) => player.host.start(url), site.url('scene'));
    return handle;
  }

  // A page that is loaded again keeps its process, and with it the runtime's compiled code. One that has crashed
  // cannot be.
  async #open() {
    if (this.#player) return this.#player;
    if (!this.#page || !await this.#page.reload().catch(() => false)) {
      await this.#page?.close();
      this.#page = await this.browser.newPage();
      this.#page.on('console', (message) => this.#hear(message.text()));
    }
    this.#distress = undefined;
    /** @type {(words: string[]) => Promise<import('./page/player.mjs').Player>} */
    const openPlayer = async ([url, runtime]) => (await import(url)).Player.open(runtime);
    return this.#player = await this.#page.evaluateHandle(openPlayer, [this.browser.site.url('page/player.mjs'), this.runtime]);
  }

  /** @param {string} text */
  #hear(text) {
    if (process.env.S3DREF_BROWSER_LOG) console.error(text);
    const [, panic, uncatchable] = DISTRESS.exec(text) ?? [];
    // A panic in one of Ruffle's libraries starts with that library's path on the machine that built it.
    this.#distress ??= panic?.replace(/\/\S*\/registry\/src\/[^/]*\//, '').replace(/\s+/g, ' ').trim() ?? uncatchable;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #guarded(work) {
    try {
      const result = await work();
      if (this.#distress) throw new Error(this.#distress);
      return result;
    } catch (error) {
      this.#player = undefined;
      throw new Error(this.#distress ?? /** @type {Error} */ (error).message.replace(/^\w+\.\w+: (Error: )?|\n[^]*/g, ''));
    }
  }
}
