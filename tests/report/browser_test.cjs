// Uses a report of 1,000 results as a person would. Arguments: the s3dref program and the browser.
'use strict';

const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {randomBytes} = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {pathToFileURL} = require('node:url');
const {chromium} = require('playwright-core');
const {PNG} = require('pngjs');

const [s3dref, executablePath] = process.argv.slice(2);
const MARKUP_NAME = `z<img src=x onerror="document.title='run'"><!--<script>&amp;.png`;

/** @param {number[]} colour */
function filledPng(colour, middle = colour) {
  const png = new PNG({width: 9, height: 9});
  for (let pixel = 0; pixel < 81; ++pixel) png.data.set(pixel === 40 ? middle : colour, 4 * pixel);
  return PNG.sync.write(png);
}

/** @param {string} folder */
function writeReport(folder) {
  const [blue, red] = [[0, 0, 255, 255], [255, 0, 0, 255]];
  const [bluePng, redPng] = [filledPng(blue), filledPng(red)];
  // A canvas cannot hold these nearly transparent colours.
  const sides = {old: [bluePng, filledPng(blue, [10, 20, 30, 2])], new: [redPng, filledPng(blue, [10, 77, 30, 2])]};
  for (const [side, [whole, dot]] of Object.entries(sides)) {
    fs.mkdirSync(path.join(folder, side));
    for (let i = 0; i < 998; ++i) fs.writeFileSync(path.join(folder, side, `same-${i}.png`), bluePng);
    fs.writeFileSync(path.join(folder, side, 'whole.png'), whole);
    fs.writeFileSync(path.join(folder, side, MARKUP_NAME), dot);
  }
  assert.equal(spawnSync(path.resolve(s3dref), ['diff', 'old', 'new', '--report', 'report.html'], {cwd: folder}).status, 1);
  return pathToFileURL(path.join(folder, 'report.html')).href;
}

/**
 * Waits for a colour to be on the screen, some way across the only pane.
 * @param {import('playwright-core').Page} page
 * @param {number} across
 * @param {string} colour
 */
async function paneShows(page, across, colour) {
  const shown = () => page.evaluate((share) => {
    const [canvas, ...others] = document.querySelectorAll('canvas');
    const pixel = canvas?.getContext('2d')?.getImageData(canvas.width * share, canvas.height / 2, 1, 1);
    return others.length === 0 ? pixel?.data.join() : undefined;
  }, across);
  // Playwright's waitForFunction needs eval, which the page's security policy forbids.
  for (let tries = 0; (await shown()) !== colour; ++tries) {
    assert.ok(tries < 600, `the pane never showed ${colour}`);
    await page.waitForTimeout(50);
  }
}

/**
 * @param {import('playwright-core').Page} page
 * @param {string} url
 */
async function useReport(page, url) {
  /** @type {string[]} */
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => request.url() === url || request.url().startsWith('data:') || problems.push(`asked for ${request.url()}`));
  await page.goto(url);

  const names = () => page.locator('#rows span').allTextContents();
  assert.deepEqual((await names()).slice(0, 3), ['whole.png', MARKUP_NAME, 'same-0.png']);
  assert.equal(await page.textContent('#command'), 's3dref diff old/whole.png new/whole.png');
  assert.equal(await page.textContent('#accept'), 's3dref diff old/whole.png new/whole.png --update');
  await page.locator('canvas').nth(2).waitFor();

  await page.getByRole('button', {name: 'Slider'}).click();
  await paneShows(page, 0.48, '0,0,255,255');
  await paneShows(page, 0.52, '255,0,0,255');
  await page.locator('#split').fill('90');
  await paneShows(page, 0.52, '0,0,255,255');
  await page.getByRole('button', {name: 'Blink'}).click();
  for (const colour of ['255,0,0,255', '0,0,255,255']) await paneShows(page, 0.52, colour);

  await page.keyboard.press('j');
  assert.equal(await page.textContent('#name'), MARKUP_NAME);
  await page.locator('canvas').hover();
  await page.getByRole('button', {name: 'Zoom to difference'}).click();
  assert.equal(await page.textContent('#zoom'), '6400%');
  await page.locator('canvas').hover();
  const values = (await page.locator('#values span').allTextContents()).map((text) => text.replace(/ +/g, ' '));
  assert.deepEqual(values, ['4,4', 'expected 10 20 30 2', 'actual 10 77 30 2', 'change 0 +57 0 0']);

  await page.fill('#search', 'SAME-997');
  assert.deepEqual(await names(), ['same-997.png']);
  assert.equal(await page.title(), '2 of 1000 failed · s3dref diff');
  assert.equal(await page.locator('img:not([src^="data:image/png"])').count(), 0);
  assert.deepEqual(problems, []);
}

/**
 * A scene with a warning passes, but not a run that judged none.
 * @param {import('playwright-core').Page} page
 * @param {string} folder
 */
async function readWarningsAndEmptyRuns(page, folder) {
  const calls = [{call: 'configureBackBuffer', args: [32, 32, 0]}, {call: 'createIndexBuffer', args: [3], id: 'faces'},
    {call: 'clear'}, {call: 'drawTriangles', args: [{ref: 'faces'}]}, {call: 'present'}];
  /** @param {string[]} words */
  const open = (...words) => {
    spawnSync(path.resolve(s3dref), [...words, '--report', `${words[0]}.html`], {cwd: folder});
    return page.goto(pathToFileURL(path.join(folder, `${words[0]}.html`)).href);
  };
  for (const showsNoDraw of [true, false]) {
    fs.writeFileSync(path.join(folder, 'a.json'), JSON.stringify({stage3d: 1, showsNoDraw, calls}));
    await open('test', 'a.json', '--update');
  }
  await page.getByRole('button', {name: '1 with warnings'}).click();
  assert.equal(await page.textContent('#status'), 'passed');
  assert.match(await page.innerText('#warnings'), /the draw was dropped/);

  await open('fuzz', '--count', '2', '--backend', path.join(__dirname, '../../examples/clear_backend.py'));
  assert.equal(await page.textContent('#verdict[data-status="failed"]'), 'No scene was judged');
}

/**
 * Failures with more pictures than a page holds, on a telephone.
 * @param {import('playwright-core').Page} page
 * @param {string} folder
 */
async function readPicturesBesideThePage(page, folder) {
  for (const side of ['before', 'after']) {
    const noise = Object.assign(new PNG({width: 1280, height: 720}), {data: randomBytes(4 * 1280 * 720)});
    const file = PNG.sync.write(noise, {filterType: 0, deflateLevel: 0});
    fs.mkdirSync(path.join(folder, side));
    for (let i = 0; i < 7; ++i) fs.writeFileSync(path.join(folder, side, `${i}.png`), file);
  }
  /** @param {string} actual */
  const diff = (actual) => spawnSync(path.resolve(s3dref), ['diff', 'before', actual, '--report', 'a #1.html'], {cwd: folder});
  diff('after');
  await page.goto(pathToFileURL(path.join(folder, 'a #1.html')).href);
  await page.locator('#rows button').last().click();
  await page.locator('canvas').nth(2).waitFor();
  assert.deepEqual(await page.locator('figcaption').allTextContents(),
                   ['expected', 'actual', 'difference'].map((title) => `${title} · 1280 × 720`));
  const thumbnail = page.locator('#rows img').last();
  assert.equal(await thumbnail.evaluate(async (/** @type {HTMLImageElement} */ image) => image.decode().then(() => image.naturalWidth)), 92);
  assert.ok((await page.locator('canvas').first().boundingBox() ?? {width: 0}).width > 300);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  diff('before');
  assert.ok(!fs.existsSync(path.join(folder, 'a #1.html.pictures')));
  await page.keyboard.press('k');
  await page.getByText('must stay beside this page').waitFor();
}

/**
 * Against a baseline that took a million times as long, for a scene with markup in its name.
 * @param {import('playwright-core').Page} page
 * @param {string} folder
 */
async function readChart(page, folder) {
  const name = MARKUP_NAME.replace('.png', '.json');
  const calls = [{call: 'configureBackBuffer', args: [32, 32, 0]}, {call: 'clear'}, {call: 'present'}];
  fs.mkdirSync(path.join(folder, 'timed'));
  for (const file of ['a.json', name]) fs.writeFileSync(path.join(folder, 'timed', file), JSON.stringify({stage3d: 1, calls}));
  /** @param {string[]} words */
  const bench = (...words) => spawnSync(path.resolve(s3dref), ['bench', 'timed', '--repeat', '10', ...words], {cwd: folder});
  const baseline = JSON.parse(bench('--json').stdout.toString());
  baseline.results[1].timing.rounds_ms.fill(1e6);
  baseline.results[0].timing.counts = false;
  fs.writeFileSync(path.join(folder, 'baseline.json'), JSON.stringify(baseline));
  bench('--baseline', 'baseline.json', '--report', 'chart.html');
  await page.goto(pathToFileURL(path.join(folder, 'chart.html')).href);
  assert.match(await page.textContent('#chart figcaption') ?? '', /^Times as fast as the baseline of s3dref/);
  assert.equal(await page.locator('#chart button').first().textContent(), 'a.jsonnot compared');
  assert.equal(await page.locator('#chart .bar').count(), 1);
  await page.locator('#chart button').last().click();
  assert.equal(await page.textContent('#name'), name);
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-report-'));
  const browser = await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']});
  try {
    await useReport(await browser.newPage({offline: true}), writeReport(folder));
    await readWarningsAndEmptyRuns(await browser.newPage({offline: true}), folder);
    await readChart(await browser.newPage({offline: true}), folder);
    await readPicturesBesideThePage(await browser.newPage({viewport: {width: 360, height: 700}}), folder);
  } finally {
    await browser.close();
    fs.rmSync(folder, {recursive: true});
  }
}

main();
