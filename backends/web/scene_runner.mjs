// Runs bundled scenes one after another in one page, which it replaces when the runtime in it has failed.

/** @typedef {import('./page/player.mjs').Frame} Frame */

// Ruffle logs a panic, and may then go on answering with nothing.
const PANIC = /^panicked at ([^]*?)(\n\nStack:|$)/;

export class SceneRunner {
  /** @type {import('playwright-core').JSHandle<import('./page/player.mjs').Player> | undefined} */
  #player;
  /** @type {import('playwright-core').Page | undefined} */
  #page;
  /** @type {string | undefined} */
  #panic;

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
   * @returns {Promise<import('./page/player.mjs').Ending>}
   */
  async run(bundle, onFrame) {
    const ending = await this.#guarded(async () => {
      this.browser.site.routes.set('scene', (_, response) => response.writeHead(200, {'Cache-Control': 'no-store'}).end(bundle));
      const handle = await this.#open();
      await handle.evaluate((player, url) => player.host.start(url), this.browser.site.url('scene'));
      for (;;) {
        const result = await handle.evaluate((player) => player.next());
        if (!('rgba' in result)) return result;
        onFrame(result);
      }
    });
    // OpenFL's contexts share a cache of WebGL's state, which a call that throws half way leaves wrong.
    if (this.runtime === 'openfl' && 'errors' in ending && ending.errors.length > 0) await this.#closePage();
    return ending;
  }

  async #open() {
    if (this.#player) return this.#player;
    this.#page = await this.browser.newPage();
    this.#page.on('console', (message) => {
      if (process.env.S3DREF_BROWSER_LOG) console.error(message.text());
      this.#panic ??= PANIC.exec(message.text())?.[1];
    });
    return this.#player = await this.#page.evaluateHandle(
        async ([url, runtime]) => (await import(url)).Player.open(runtime),
        [this.browser.site.url('page/player.mjs'), this.runtime]);
  }

  async #closePage() {
    const page = this.#page;
    this.#page = this.#player = undefined;
    await page?.close();
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #guarded(work) {
    try {
      const result = await work();
      if (this.#panic) throw new Error(this.#panic);
      return result;
    } catch (error) {
      await this.#closePage(); // by now, all that it logged has arrived
      const why = this.#panic ? `panicked at ${this.#panic.trim().replace(/\s+/g, ' ')}`
                              : /** @type {Error} */ (error).message.replace(/^\w+\.\w+: (Error: )?|\n[^]*/g, '');
      this.#panic = undefined;
      throw new Error(why);
    }
  }
}
