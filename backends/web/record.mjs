// Runs a movie for `s3dref record` (record/movie/movie_run.cpp). It prints one JSON object at a time, and s3dref
// answers each with the name of a folder, which holds job.json and gets the movie's log as calls.log.
//   {time}        the movie's clock, as a sign of life
//   {instrument}  the name of a movie that is loading, and waits in movie.swf to be changed
//   {warning}     and, as the last, {done}, {failed}, {badInput} or {unsupported}
import {createWriteStream} from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import readline from 'node:readline';
import {pipeline} from 'node:stream/promises';

import {Browser, MissingPart, ruffleFolder} from './browser.mjs';
import {sendFile} from './site.mjs';

/**
 * @typedef {{time: number, frame: number, action: string, operand: any}} InputEvent
 * @typedef {{movie: string, width: number, height: number, frames: number, wait: number, maxLogBytes: number,
 *            events: InputEvent[]}} Job
 * @typedef {import('playwright-core').Page} Page
 */

const MOST_WARNINGS = 10;
const LONGEST_WARNING = 300;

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

/**
 * The page makes one request at a time, and only while it runs the movie.
 * @param {Job} job
 * @param {string} scratch
 * @returns {Record<string, import('./site.mjs').Route>}
 */
function routesFor(job, scratch) {
  return {
    ruffle: ruffleFolder(),
    movie: path.dirname(job.movie),
    async instrument(request, response, name) {
      await pipeline(request, createWriteStream(path.join(scratch, 'movie.swf')));
      await tell({instrument: oneLine(name)});
      await sendFile(scratch, 'movie.swf', response);
    },
    async log(request, response) {
      await pipeline(request, createWriteStream(path.join(scratch, 'calls.log'), {flags: 'a'}));
      response.end();
    },
  };
}

/**
 * @param {Browser} browser
 * @param {Job} job
 */
async function runMovie(browser, job) {
  const page = await browser.newPage({width: job.width, height: job.height});
  const url = browser.site.url(`movie/${path.basename(job.movie)}`);
  const start = async (/** @type {{job: Job, url: string, module: string}} */ {job, url, module}) =>
    /** @type {import('./page/movie_run.mjs').MovieRun} */ (await (await import(module)).MovieRun.start(url, job));
  const run = await page.evaluateHandle(start, {job: {...job, events: []}, url, module: './movie_run.mjs'});

  const warned = new Set();
  let next = 0;
  for (let over = false, time = 0; !over;) {
    await tell({time});
    const event = job.events.at(next);
    const state = await run.evaluate((run, event) => run.advance(event), event);
    for (const warning of state.warnings.map(oneLine)) {
      if (!warned.has(warning) && warned.add(warning).size <= MOST_WARNINGS) await tell({warning});
    }
    if (state.failure) throw new Error(state.failure);
    if (event && state.eventIsDue) {
      await ACTIONS[event.action](page, event.operand).catch((error) => {
        throw new BadInput(`event ${next}: ${error.message}`);
      });
      ++next;
    }
    ({over, time} = state);
    if (over) await tell({time});
  }
  if (next < job.events.length) await tell({warning: `the recording ended before input event ${next}`});
}

process.env.TZ = 'UTC'; // for the browser's dates
const scratch = await tell({});
/** @type {object} */
let outcome = {done: true};
let browser;
try {
  const job = JSON.parse(await fs.readFile(path.join(scratch, 'job.json'), 'utf8'));
  await fs.writeFile(path.join(scratch, 'calls.log'), '');
  browser = await Browser.launch(routesFor(job, scratch));
  await runMovie(browser, job);
} catch (error) {
  const {message} = /** @type {Error} */ (error);
  if (error instanceof MissingPart) outcome = {unsupported: message};
  else outcome = {[error instanceof BadInput ? 'badInput' : 'failed']: oneLine(message)};
}
await browser?.close();
await tell(outcome);
