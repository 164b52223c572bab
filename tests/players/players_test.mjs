import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {it} from 'node:test';
import {fileURLToPath} from 'node:url';

import {Browser, WEB_FOLDER, ruffleFolder} from '../../backends/web/browser.mjs';
import {Site} from '../../backends/web/site.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-test-'));
process.on('exit', () => fs.rmSync(scratch, {recursive: true}));
process.chdir(scratch);
// Not inside the other, as the path of Chromium's socket has to be short.
const temporary = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-'));
process.on('exit', () => fs.rmSync(temporary, {recursive: true}));

/**
 * @param {number} status What the program should exit with
 * @param {string[]} words
 * @param {Record<string, string>} [variables]
 */
function s3dref(status, words, variables) {
  const env = {...process.env, TMPDIR: temporary, ...variables};
  const outcome = spawnSync(process.env.S3DREF ?? 's3dref', words, {encoding: 'utf8', env});
  assert.equal(outcome.status, status, outcome.stdout + outcome.stderr);
  return outcome;
}

// Each player passes one of the two faults' scenes and fails the other, so neither verdict is given blindly.
function writeScenes() {
  fs.mkdirSync('scenes');
  for (const scene of ['docs/faults/pipeline/cull_both.json', 'docs/faults/buffers/state_after_present.json', 'reference_images/culling/back.json']) {
    fs.copyFileSync(path.join(ROOT, scene), path.join('scenes', path.basename(scene)));
  }
  const badWord = {call: 'setCulling', args: ['sideways'], throws: 2008};
  fs.writeFileSync('scenes/bad_word.json', JSON.stringify({stage3d: 1, calls: [badWord]}));
}
writeScenes();

/** @param {string[]} options */
function conform(...options) {
  const {backend, results} = JSON.parse(s3dref(1, ['conform', 'scenes', '--json', '--no-diagnosis', ...options]).stdout);
  return {backend, statuses: Object.fromEntries(results.map((/** @type {any} */ each) => [path.parse(each.name).name, each.status]))};
}

it('judges Ruffle, and leaves no temporary file', () => {
  const {backend, statuses} = conform('--backend', 'ruffle');
  assert.deepEqual(fs.readdirSync(temporary), []);
  assert.match(backend, /^Ruffle, 0\.6\..*Chromium/);
  assert.deepEqual(statuses, {back: 'passed', bad_word: 'passed', cull_both: 'failed', state_after_present: 'passed'});
});

it('times the players by their own clocks, unless the only frame also loads', () => {
  fs.mkdirSync('timed');
  const scene = JSON.parse(fs.readFileSync('scenes/back.json', 'utf8'));
  fs.writeFileSync('timed/once.json', JSON.stringify(scene));
  // OpenFL loses its state at each present.
  const again = scene.calls.filter((/** @type {any} */ each) => /^(set|clear|draw|present)/.test(each.call));
  fs.writeFileSync('timed/twice.json', JSON.stringify({...scene, calls: [...scene.calls, ...again]}));
  for (const player of ['ruffle', 'openfl']) {
    const {results} = JSON.parse(s3dref(0, ['bench', 'timed', '--backend', player, '--repeat', '10', '--json']).stdout);
    assert.deepEqual(results.map((/** @type {any} */ each) => each.timing.clock), ['outside', 'own']);
  }
});

it("judges the user's own build of OpenFL", () => {
  fs.cpSync(path.join(WEB_FOLDER, 'node_modules/openfl/dist/openfl.js'), 'my openfl/dist/openfl.js');
  fs.writeFileSync('my openfl/package.json', '{"version": "9-mine"}');
  const {backend, statuses} = conform('--backend', 'openfl', '--backend-build', 'my openfl');
  assert.match(backend, /^OpenFL, 9-mine, Chromium/);
  assert.deepEqual(statuses, {back: 'passed', bad_word: 'failed', cull_both: 'passed', state_after_present: 'failed'});
});

it('says what is missing', () => {
  const render = ['render', 'scenes/cull_both.json', '--hash', '--backend'];
  assert.match(s3dref(2, [...render, 'ruffle', '--backend-build', 'scenes']).stderr, /there is no ruffle.js in scenes/);
  assert.match(s3dref(2, [...render, 'openfl', '--backend-build', 'scenes']).stderr, /there is no openfl.js/);
  fs.mkdirSync('bin');
  assert.match(s3dref(2, [...render, 'ruffle'], {PATH: 'bin'}).stderr, /apt-get install nodejs/);
  fs.symlinkSync(process.execPath, 'bin/node');
  assert.match(s3dref(2, [...render, 'ruffle'], {PATH: 'bin', CHROMIUM: ''}).stderr, /apt-get install chromium/);
});

/**
 * Runs in the page: plays a movie for a while, and gives what it then shows.
 * @param {string[]} urls
 */
async function watch([folder, url]) {
  const [{Clock}, {loadMovie}, {screenshot}] =
      await Promise.all(['clock', 'ruffle', 'player'].map((name) => import(`${folder}/${name}.mjs`)));
  const clock = new Clock();
  const size = {width: 32, height: 32};
  const {api, canvas} = await loadMovie(size, {url});
  const draw = () => clock.advance(34);
  for (let frames = 0; frames < 8; frames += api.metadata ? 1 : 0) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    draw();
  }
  return [...screenshot({canvas, draw}, size).rgba];
}

it('exports a movie that draws its scene with no help', async () => {
  const scene = path.join(ROOT, 'docs/faults/textures/texture_byte_order.json');
  s3dref(0, ['export', scene, '-o', 'movie.swf']);
  const browser = await Browser.launch({ruffle: ruffleFolder(), movies: scratch});
  try {
    const page = await browser.newPage();
    const rgba = await page.evaluate(watch, [browser.site.url('page'), browser.site.url('movies/movie.swf')]);
    const pixel = (/** @type {number} */ x, /** @type {number} */ y) => rgba.slice(4 * (32 * y + x)).slice(0, 3);
    assert.deepEqual([pixel(4, 4), pixel(4, 27)], [[0, 0, 51], [255, 128, 0]]);
  } finally {
    await browser.close();
  }
});

it('serves only its folders, on the loopback address', async () => {
  fs.mkdirSync('served');
  fs.writeFileSync('served/inside.txt', 'inside');
  fs.writeFileSync('outside.txt', 'outside');
  fs.symlinkSync('../outside.txt', 'served/link.txt');
  const site = await Site.open({files: 'served'});
  try {
    assert.equal(new URL(site.origin).hostname, '127.0.0.1');
    assert.equal(await (await fetch(site.url('files/inside.txt'))).text(), 'inside');
    for (const url of [site.url('files/link.txt'), `${site.url('files')}/..%2Foutside.txt`, `${site.origin}/files/inside.txt`]) {
      assert.equal((await fetch(url)).status, 404, url);
    }
  } finally {
    site.close();
  }
});
