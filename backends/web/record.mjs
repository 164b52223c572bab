// Runs a movie or page for `s3dref record` (record/movie/movie_run.cpp). It prints one JSON object at a time, and s3dref
// answers each with the name of a folder, which holds job.json and gets calls.log and screenshots.json.
//   {time}        the movie's clock, as a sign of life
//   {instrument}  the name of a movie that is loading, and waits in movie.swf to be changed
//   {obstacle}    with a warning, if that is so far the likeliest cause of having no frame
//   {warning}     and, as the last, {done}, {failed}, {badInput} or {unsupported}
import {createWriteStream} from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import readline from 'node:readline';
import {pipeline} from 'node:stream/promises';

import {Browser, MissingPart, ruffleFolder, WEB_FOLDER} from './browser.mjs';
import {Reach} from './reach.mjs';
import {sendFile, typeOf} from './site.mjs';

/**
 * @typedef {{time: number, frame: number, action: string, operand: any}} InputEvent
 * @typedef {{kind: 'movie' | 'page', file: string, root: string, mappings: {url: string, folder: string}[], width: number,
 *            height: number, firstFrame: number, frames: number, wait: number, maxLogBytes: number, events: InputEvent[]}} Job
 * @typedef {import('playwright-core').Page} Page
 * @typedef {import('playwright-core').JSHandle<any>} Run A page/steady_run.mjs
 */

const MOST_WARNINGS = 10;
const LONGEST_WARNING = 400;
const HAIR = 1 / 64; // of a pixel
const CHARACTERS_AT_A_TIME = 1 << 22;
// From the weakest sign of why there is no frame.
const OBSTACLES = [/ says: /, /^the \w+ cannot load /, /^the movie needs /];

// An input event that the browser refuses, such as one with an unknown key.
class BadInput extends Error {}

/** @type {Record<string, (page: Page, operand: any) => Promise<unknown>>} */
const ACTIONS = {
  move: (page, [x, y]) => page.mouse.move(x, y),
  down: (page, [x, y]) => page.mouse.move(x, y).then(() => page.mouse.down()),
  up: (page, [x, y]) => page.mouse.move(x, y).then(() => page.mouse.up()),
  click: (page, [x, y]) => page.mouse.click(x, y),
  wheel: turnWheel,
  keyDown: (page, key) => page.keyboard.down(key),
  keyUp: (page, key) => page.keyboard.up(key),
  press: (page, key) => page.keyboard.press(key),
};

/**
 * Unlike other events, this one reaches the page some time after it is sent.
 * @param {Page} page
 * @param {number} pixels
 */
async function turnWheel(page, pixels) {
  if (pixels === 0) return;
  const watch = await page.evaluateHandle(() => ({
    turned: new Promise((resolve) => addEventListener('wheel', resolve, {capture: true, once: true})),
  }));
  await page.mouse.wheel(0, pixels);
  await watch.evaluate(async ({turned}) => void await turned);
}

// The end of the input means that s3dref has given up, and must end a movie that hangs too.
const answers = readline.createInterface({input: process.stdin}).on('close', () => process.exit())[Symbol.asyncIterator]();

/**
 * @param {object} message
 * @returns {Promise<string>}
 */
async function tell(message) {
  console.log(JSON.stringify(message));
  return JSON.parse((await answers.next()).value);
}

/** @param {string} text From the movie, or about it */
function oneLine(text) {
  return text.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').trim().slice(0, LONGEST_WARNING).replace(/\p{Cs}$/u, '');
}

class Recording {
  /** @type {string[]} Not told yet */
  #warnings = [];
  #told = new Set();
  #obstacleRank = -1;
  #reach;

  /**
   * @param {Browser} browser
   * @param {Job} job
   * @param {string} scratch
   */
  constructor(browser, job, scratch) {
    this.browser = browser;
    this.job = job;
    this.scratch = scratch;
    this.log = path.join(scratch, 'calls.log');
    this.#reach = new Reach(job, browser.site);
  }

  async make() {
    await fs.writeFile(this.log, '');
    const page = await this.browser.newPage({width: this.job.width, height: this.job.height});
    const run = await (this.job.kind === 'page' ? this.#startPage(page) : this.#startMovie(page));
    await this.#play(page, run);
    await fs.writeFile(path.join(this.scratch, 'screenshots.json'), await run.evaluate((run) => JSON.stringify(run.screenshots)));
    for (let piece; this.job.kind === 'page' && (piece = await run.evaluate((run, size) => run.takeText(size), CHARACTERS_AT_A_TIME));) {
      await fs.appendFile(this.log, piece);
    }
  }

  /** @param {string} url */
  #read(url) {
    return this.#reach.read(url).catch((error) => void this.#warnings.push(`the ${this.job.kind} cannot load ${error.message}`));
  }

  /**
   * The page makes one request at a time, and only while it runs the movie.
   * @param {Page} page
   * @returns {Promise<Run>}
   */
  #startMovie(page) {
    const {routes} = this.browser.site;
    routes.set('ruffle', ruffleFolder());
    routes.set('file', async (_, response, url) => {
      const found = await this.#read(url);
      response.writeHead(found ? 200 : 404).end(found?.bytes);
    });
    routes.set('instrument', async (request, response, name) => {
      await pipeline(request, createWriteStream(path.join(this.scratch, 'movie.swf')));
      await tell({instrument: oneLine(name)});
      await sendFile(this.scratch, 'movie.swf', response);
    });
    routes.set('log', async (request, response) => {
      await pipeline(request, createWriteStream(this.log, {flags: 'a'}));
      response.end();
    });
    return page.evaluateHandle(async ({job, url, module}) => (await import(module)).MovieRun.start(url, job),
                               {job: {...this.job, events: []}, url: this.#reach.url, module: './movie_run.mjs'});
  }

  /**
   * @param {Page} page
   * @returns {Promise<Run>}
   */
  async #startPage(page) {
    await page.addScriptTag({path: path.join(WEB_FOLDER, 'openfl_recorder.js')});
    const run = await page.evaluateHandle(async ({job, module}) => new (await import(module)).PageRun(job),
                                          {job: {...this.job, events: []}, module: './page_run.mjs'});
    page.on('pageerror', (error) => this.#warnings.push(`the page says: ${error.message}`));
    await page.context().route('**/*', async (route) => {
      const request = route.request();
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
        this.#warnings.push('the page cannot load another in its place');
        return route.abort('aborted');
      }
      const found = await this.#read(request.url());
      const headers = {'Access-Control-Allow-Origin': '*'};
      await route.fulfill(found ? {body: found.bytes, contentType: typeOf(found.file), headers} : {status: 404, headers});
    });
    await tell({time: 0});
    const html = new TextDecoder().decode(await fs.readFile(this.job.file));
    await run.evaluate((run, {url, html}) => run.open(url, html), {url: this.#reach.url, html});
    return run;
  }

  async #tellWarnings() {
    for (const warning of this.#warnings.splice(0).map(oneLine)) {
      const rank = OBSTACLES.findLastIndex((sign) => sign.test(warning));
      if (rank > this.#obstacleRank) await tell({obstacle: warning});
      this.#obstacleRank = Math.max(this.#obstacleRank, rank);
      if (!this.#told.has(warning) && this.#told.add(warning).size <= MOST_WARNINGS) await tell({warning});
    }
  }

  /**
   * The browser drops an event on the stage's right or bottom edge, so that moves in by a hair.
   * @param {number[]} position
   * @param {number} event
   */
  async #onStage([x, y], event) {
    const {width, height} = this.job;
    if (x > width || y > height) await tell({warning: `input event ${event} is off the stage, which is ${width}x${height}`});
    return [x === width ? x - HAIR : x, y === height ? y - HAIR : y];
  }

  /**
   * @param {Page} page
   * @param {Run} run
   */
  async #play(page, run) {
    const {events} = this.job;
    let next = 0;
    for (let over = false, time = 0; !over;) {
      await tell({time});
      const event = events.at(next);
      const state = await run.evaluate((run, event) => run.advance(event), event);
      this.#warnings.push(...state.warnings);
      await this.#tellWarnings();
      if (state.failure) throw new Error(state.failure);
      if (event && state.eventIsDue) {
        const operand = Array.isArray(event.operand) ? await this.#onStage(event.operand, next) : event.operand;
        await ACTIONS[event.action](page, operand).catch((error) => {
          throw new BadInput(`event ${next}: ${error.message}`);
        });
        ++next;
      }
      ({over, time} = state);
      if (over) await tell({time});
    }
    if (next < events.length) await tell({warning: `the recording ended before input event ${next}`});
  }
}

process.env.TZ = 'UTC'; // for the browser's dates
const scratch = await tell({});
/** @type {object} */
let outcome = {done: true};
let browser;
try {
  const job = JSON.parse(await fs.readFile(path.join(scratch, 'job.json'), 'utf8'));
  browser = await Browser.launch({});
  await new Recording(browser, job, scratch).make();
} catch (error) {
  const {message} = /** @type {Error} */ (error);
  if (error instanceof MissingPart) outcome = {unsupported: message};
  else outcome = {[error instanceof BadInput ? 'badInput' : 'failed']: oneLine(message)};
}
await browser?.close();
await tell(outcome);
