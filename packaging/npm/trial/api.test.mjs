import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import {assertConforms, assertMatchesGolden, check, diff, render} from 's3dref';

const scene = new URL('orange.json', import.meta.url);
const orange = render(scene);
const blue = render('orange.json', {frame: 0});

/** @param {RegExp} cause */
const failureWithReport = (cause) => (/** @type {any} */ error) => {
  assert.match(error.message, cause);
  return error instanceof assert.AssertionError && fs.existsSync(error.message.match(/^The pictures?: (.*)$/m)?.[1] ?? '');
};

/** @param {string[]} words */
const cli = (...words) => spawnSync(process.execPath, ['node_modules/s3dref/cli.js', ...words], {encoding: 'utf8'});

test('renders what the command does', () => {
  assert.deepEqual([orange.frame, orange.width, orange.height, orange.warnings], [1, 40, 32, []]);
  assert.equal(cli('render', 'orange.json', '--frame', 'all').stdout, `0 ${blue.hash}\n1 ${orange.hash}\n`);
});

test('diffs files and bytes', () => {
  fs.writeFileSync('--help $(x).png', orange.png);
  assert.equal(diff('--help $(x).png', orange.png).passed, true);
  const ignore = [{x: 0, y: 0, width: 40, height: 1}, {x: 0, y: 31, width: 40, height: 1}];
  const {passed, differingPixels, boundingBox} = diff(orange.png, blue.png, {ignore, ignoreAntialiasing: true});
  assert.deepEqual([passed, differingPixels, boundingBox], [false, 1200, {x: 0, y: 1, width: 40, height: 30}]);
  assert.equal(diff(orange.png, blue.png, {maxPixels: 1280}).passed, true);
});

test('checks, and names the suspect', () => {
  assert.equal(check(scene, blue.png, {frame: 0, samples: [1, 4], origin: [0, 0]}).verdict, 'passed');
  const {verdict, failedPixels, suspect} = check(scene, blue.png);
  assert.deepEqual([verdict, failedPixels, suspect?.name, suspect?.pixelsLeft], ['failed', 1280, 'red-blue-swapped', 0]);
  assertConforms(orange.png, scene);
  assert.throws(() => assertConforms(blue.png, scene), failureWithReport(/red and blue are swapped/));
});

test('stores a golden only when told to', () => {
  assert.throws(() => assertMatchesGolden(orange.png, 'goldens/a.png'), failureWithReport(/there is no golden/));
  assert.equal(fs.existsSync('goldens'), false);
  process.env.S3DREF_UPDATE = '1';
  assertMatchesGolden(orange.png, 'goldens/a.png');
  delete process.env.S3DREF_UPDATE;
  assertMatchesGolden(orange.png, 'goldens/a.png');
  assert.throws(() => assertMatchesGolden(blue.png, 'goldens/a.png'), failureWithReport(/1280 of 1280 pixels differ/));
});

test('throws on bad input', () => {
  assert.throws(() => render('absent.json'), /absent\.json/);
  assert.throws(() => check(scene, new Uint8Array(9)), /actual\.png/);
  // @ts-expect-error
  assert.throws(() => diff(orange.png, blue.png, {tolerence: 255}), /--tolerence/);
  // @ts-expect-error
  assert.throws(() => assertConforms(Promise.resolve(orange.png), scene), /got \[object Promise]/);
});

test('the command keeps its exit status, and says which package is missing', () => {
  fs.writeFileSync('blue.png', blue.png);
  assert.deepEqual(['0', '1', '2'].map((frame) => cli('check', 'orange.json', 'blue.png', '--frame', frame).status), [0, 1, 2]);
  fs.renameSync('node_modules/@s3dref', 'elsewhere');
  const {status, stderr} = cli('--version');
  fs.renameSync('elsewhere', 'node_modules/@s3dref');
  assert.equal(status, 2);
  assert.match(stderr, /the package @s3dref\/.* is not installed/);
});
