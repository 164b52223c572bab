import assert from 'node:assert/strict';
import {execFile, execFileSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import {describe, it} from 'node:test';
import {fileURLToPath} from 'node:url';
import {promisify} from 'node:util';

import {Browser, WEB_FOLDER} from '../../backends/web/browser.mjs';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const S3DREF = process.env.S3DREF ?? 's3dref';
const OPENFL = 'node_modules/openfl/dist/openfl.js';
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-test-'));
process.on('exit', () => fs.rmSync(scratch, {recursive: true}));
process.chdir(scratch);

/**
 * @param {string[]} words
 * @returns {Promise<{status: unknown, out: string, err: string}>}
 */
function s3dref(...words) {
  return new Promise((resolve) => execFile(S3DREF, words, (error, out, err) => resolve({status: error?.code ?? 0, out, err})));
}

/** @param {string[]} words */
async function succeed(...words) {
  const outcome = await s3dref(...words);
  assert.equal(outcome.status, 0, outcome.err);
  return outcome;
}

/** @param {string} scene */
async function hashesOf(scene) {
  const {out} = await succeed('render', scene, '--frame', 'all', '--order', 'gpu', '--json');
  return JSON.parse(out).frames.map((/** @type {any} */ frame) => [frame.hash, frame.depth_hash, frame.stencil_hash]);
}

/**
 * @param {string} file
 * @param {string | Buffer} content
 */
function write(file, content) {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, content);
}

/**
 * Haxe compresses with zlib; the other two forms are made from that by other programs than ours.
 * @param {string} name Of a class in movies/
 * @param {string} file
 * @param {'none' | 'zlib' | 'lzma'} compression
 */
function compile(name, file, compression = 'zlib') {
  const plain = compression === 'zlib' ? [] : ['-D', 'no-swf-compress'];
  execFileSync('haxe', ['-cp', path.join(HERE, 'movies'), '--main', name, '-dce', 'full', ...plain, '--swf', file,
                        '--swf-version', '25', '--swf-header', '64:48:25']);
  if (compression !== 'lzma') return;
  const movie = fs.readFileSync(file);
  const lzma = execFileSync('xz', ['--format=lzma'], {input: movie.subarray(8)});
  const [settings, stream] = [lzma.subarray(0, 5), lzma.subarray(13)];
  const header = Buffer.concat([Buffer.from('ZWS'), movie.subarray(3, 8), Buffer.alloc(4)]);
  header.writeUInt32LE(stream.length, 8);
  write(file, Buffer.concat([header, settings, stream]));
}

/** @param {string} folder */
function callsIn(folder) {
  return /** @type {any[]} */ (JSON.parse(fs.readFileSync(path.join(folder, 'scene.json'), 'utf8')).calls);
}

/**
 * A scene that shows one bitmap, to compare with.
 * @param {string} file
 * @param {number} side
 * @param {number[]} bgra
 */
function writeBitmapScene(file, side, bgra) {
  const bitmap = {bitmap: {base64: Buffer.from(bgra).toString('base64')}, width: side, height: side};
  write(file, JSON.stringify({stage3d: 1, calls: [
    {call: 'configureBackBuffer', args: [side, side, 0, false]},
    {call: 'createTexture', args: [side, side, 'bgra', false], id: 'picture'},
    {on: 'picture', call: 'uploadFromBitmapData', args: [bitmap]},
    {call: 'createVertexBuffer', args: [3, 4], id: 'corners'},
    {on: 'corners', call: 'uploadFromVector', args: [[-1, 1, 0, 0, 3, 1, 2, 0, -1, -3, 0, 2], 0, 3]},
    {call: 'createIndexBuffer', args: [3], id: 'triangle'},
    {on: 'triangle', call: 'uploadFromVector', args: [[0, 1, 2], 0, 3]},
    {call: 'createProgram', id: 'copy'},
    {on: 'copy', call: 'upload', args: [{type: 'vertex', agal: VERTEX}, {type: 'fragment', agal: FRAGMENT}]},
    {call: 'setProgram', args: [{ref: 'copy'}]},
    {call: 'setVertexBufferAt', args: [0, {ref: 'corners'}, 0, 'float2']},
    {call: 'setVertexBufferAt', args: [1, {ref: 'corners'}, 2, 'float2']},
    {call: 'setTextureAt', args: [0, {ref: 'picture'}]},
    {call: 'clear'},
    {call: 'drawTriangles', args: [{ref: 'triangle'}]},
    {call: 'drawToBitmapData'},
  ]}));
}

/**
 * Writes a picture by way of a scene with layers: a red square on a blue stage, under one white rectangle.
 * @param {string} file
 * @param {number[]} white Its x, y, width and height
 */
async function writeScreenshot(file, [x, y, width, height]) {
  const covers = (/** @type {number} */ at) => at % 64 >= x && at % 64 < x + width && at >> 6 >= y && at >> 6 < y + height;
  const base64 = Buffer.from(Uint32Array.from({length: 64 * 48}, (_, at) => covers(at) ? ~0 : 0).buffer).toString('base64');
  write(`${file}.json`, JSON.stringify({
    stage3d: 1,
    stage: {width: 64, height: 48, color: 255, viewports: [{x: 10, y: 4}], displayList: {bitmap: {base64}, width: 64, height: 48}},
    calls: [{call: 'configureBackBuffer', args: [40, 40, 0]}, {call: 'clear', args: [1]}, {call: 'present'}],
  }));
  await succeed('render', `${file}.json`, '-o', file);
}

const VERTEX = 'mov op, va0\nmov v0, va1';
const FRAGMENT = 'tex oc, v0, fs0 <2d, nearest, clamp, mipnone>';

// The launcher loads the shell from its folder, and the shell holds the game.
async function buildGame() {
  compile('Game', 'game.swf');
  compile('Shell', 'site/parts/the shell.swf', 'lzma');
  compile('Launcher', 'site/launcher.swf', 'none');
  for (const [type, source] of [['vertex', VERTEX], ['fragment', FRAGMENT]]) {
    write(`${type}.txt`, source);
    await succeed('asm', `${type}.txt`, '--type', type, '-o', `site/${type}.agal`);
  }
  write('secret.txt', 'outside the folder');
  fs.symlinkSync('../secret.txt', 'site/link.txt');
}

/**
 * Runs in the page. Draws translucent bitmaps of each kind over black, and gives the recording and OpenFL's own pixels.
 * @param {{vertex: string, fragment: string, records: boolean}} request
 */
async function drawWithOpenfl({vertex, fragment, records}) {
  const {openfl, S3drefRecorder} = /** @type {any} */ (window);
  const stage = new openfl.display.Stage(32, 32, 0xFFFFFF);
  document.body.append(stage.element);
  const [stage3D] = stage.stage3Ds;
  stage3D.addEventListener('context3DCreate', () => stage3D.context3D.configureBackBuffer(32, 32, 0, false), false, 10); // as Starling does
  const recorder = records ? new S3drefRecorder(stage3D, {frames: 10}) : undefined;
  await new Promise((resolve) => [stage3D.addEventListener('context3DCreate', resolve), stage3D.requestContext3D()]);
  const context = stage3D.context3D;

  const fromArray = (side = 32) => {
    const bitmap = new openfl.display.BitmapData(side, side, true, 0);
    for (let at = 0; at < side * side; ++at) bitmap.setPixel32(at % side, at / side | 0, Math.imul(at, 0x9E3779B1));
    return bitmap;
  };
  const canvas = fromArray().image.get_src();
  const drawnFrom = fromArray(); // which leaves it a canvas that has an array too
  fromArray().draw(drawnFrom);
  const bitmaps = [fromArray(), openfl.display.BitmapData.fromCanvas(canvas), drawnFrom, fromArray(40),
                   await new Promise((resolve) => openfl.display.BitmapData.loadFromFile(canvas.toDataURL()).onComplete(resolve))];

  const program = context.createProgram();
  const assemble = (/** @type {string[]} */ ...source) => new openfl.utils.AGALMiniAssembler().assemble(...source);
  program.upload(assemble('vertex', vertex), assemble('fragment', fragment));
  const corners = context.createVertexBuffer(3, 4);
  corners.uploadFromVector(openfl.Vector.ofArray([-1, 1, 0, 0, 3, 1, 2, 0, -1, -3, 0, 2]), 0, 3);
  const triangle = context.createIndexBuffer(3);
  triangle.uploadFromTypedArray(new Uint16Array([0, 1, 2]));
  const texture = context.createTexture(32, 32, 'bgra', false);
  context.setProgram(program);
  context.setVertexBufferAt(0, corners, 0, 'float2');
  context.setVertexBufferAt(1, corners, 2, 'float2');
  context.setTextureAt(0, texture);
  context.setBlendFactors('one', 'oneMinusSourceAlpha');

  const frames = bitmaps.map((bitmap) => {
    context.clear(1);
    context.present();
    texture.uploadFromBitmapData(bitmap);
    context.clear();
    context.drawTriangles(triangle);
    const frame = new openfl.display.BitmapData(32, 32);
    context.drawToBitmapData(frame);
    return Array.from({length: 4 * 32 * 32}, (_, at) => frame.getPixel32(at >> 2 & 31, at >> 7) >>> 8 * (at & 3) & 255);
  });
  await recorder?.finished;
  return {scene: recorder?.text(), frames};
}

describe('record', {concurrency: 2}, () => {
  it('gives back the scene that was exported', async () => {
    const scene = path.join(HERE, 'every_call.json');
    await succeed('export', scene, '-o', 'exported.swf');
    await succeed('record', 'exported.swf', '-o', 'again', '--wait', '0.5');
    assert.deepEqual(await hashesOf('again'), await hashesOf(scene));
    await succeed('record', scene, '-o', 'direct');
    assert.deepEqual(callsIn('again'), callsIn('direct'));
  });

  it("follows an engine's ways, the same each time, and keeps it in its folder", async () => {
    await buildGame();
    let intrusions = 0;
    const neighbour = http.createServer((_, response) => response.end()).on('connection', () => ++intrusions);
    await once(neighbour.listen(0, '127.0.0.1'), 'listening');
    write('site/neighbour.txt', String(/** @type {any} */ (neighbour.address()).port));
    write('input.json', '\ufeff[{"frame": 3, "click": [20, 50]}, {"press": "a"}, {"wheel": 120}, {"move": [0, 51]}]');
    const record = (/** @type {string} */ folder) =>
      succeed('record', 'site/launcher.swf', '-o', folder, '--frames', '2-3', '--input', 'input.json', '--size', '100x50');
    const [{err}] = await Promise.all([record('game'), record('game again')]).finally(() => neighbour.close());

    assert.equal(intrusions, 0);
    assert.match(err, /cannot load \.\.\/secret.txt[^]*cannot load link.txt[^]*cannot load \.\.\/ruffle[^]*cannot load http:/);
    assert.match(err, /input event 3 is off the stage, which is 100x50/);
    assert.match(err, /Ruffle says: .*a mistake of the movie's own/);
    const calls = callsIn('game');
    assert.deepEqual(calls, callsIn('game again'));
    assert.deepEqual(calls.filter((call) => call.set), [{set: 'enableErrorChecking', args: [true]}]);
    assert.equal(calls.filter((call) => call.call === 'createRectangleTexture').length, 0);
    assert.deepEqual(calls.filter((call) => call.call === 'uploadFromBitmapData').at(-1).args[0].width, 1);

    const [before, after] = calls.filter((call) => call.call === 'setProgramConstantsFromVector').map((call) => call.args[2]);
    assert.equal(after[0] - before[0], 40); // at 25 frames a second
    assert.deepEqual([before[1].toFixed(4), after[1].toFixed(4)], ['0.3409', '0.3346']); // the third and fourth in Ruffle's tests
    assert.deepEqual(before.slice(2), [2020, 100, 0, 0, 0, 0, 2, 1, 0, 0]);
    assert.deepEqual(after.slice(4, 8), [20, 50, 65, 1]);

    const premultiplied = (/** @type {number} */ at) => [0, 0, Math.round((at & 255) * (at >> 8) / 255), at >> 8];
    writeBitmapScene('colours.json', 256, Array.from({length: 256 * 256}, (_, at) => premultiplied(at)).flat());
    assert.deepEqual((await hashesOf('game'))[1], (await hashesOf('colours.json'))[0]);
  });

  it('loads from a root and a mapped URL, lets the clock move, and knows its stage', async () => {
    compile('Patient', 'far/bin/patient.swf');
    for (const [type, source, folder] of [['vertex', 'mov op, va0', 'far'], ['fragment', 'mov oc, fc0', 'art']]) {
      write(`${folder}/source.txt`, source);
      await succeed('asm', `${folder}/source.txt`, '--type', type, '-o', `${folder}/${type}.agal`);
    }
    const record = (/** @type {string[]} */ ...options) => s3dref('record', 'far/bin/patient.swf', '-o', 'patient', '--wait', '0.5', ...options);
    assert.match((await record()).err, /no frame, after this: .*\.\.\/vertex.agal, .*--root would/);
    assert.match((await record('--root', 'far')).err, /no frame, after this: .*--map http:\/\/art.invalid\/=FOLDER/);
    assert.match((await record('--root', 'art')).err, /not within its root/);
    assert.equal((await record('--root', 'far', '--map', 'http://art.invalid/game=art')).status, 0);
    const argumentsOf = (/** @type {string} */ name) => callsIn('patient').find(({call}) => call === name).args;
    assert.equal(argumentsOf('clear')[6], 7);
    assert.equal(argumentsOf('setProgramConstantsFromVector')[2][4], 30);

    await writeScreenshot('stage.png', [0, 0, 16, 8]);
    await succeed('check', 'patient', 'stage.png');
    assert.equal((await s3dref('check', 'patient', 'stage.png', '--origin', '10,4')).status, 1);
    await writeScreenshot('stain.png', [30, 30, 1, 1]);
    assert.equal((await s3dref('check', 'patient', 'stain.png')).status, 1);
  });

  it("has Adobe's constants", async () => {
    compile('Constants', 'constants.swf');
    assert.match((await s3dref('record', 'constants.swf', '-o', 'constants', '--wait', '0.1')).err, /7\d constants, wrong: \[\]/);
  });

  it('names a class that only AIR has', async () => {
    compile('Desktop', 'desktop.swf');
    assert.match((await s3dref('record', 'desktop.swf', '-o', 'desktop', '--wait', '0.1')).err, /no frame, .*AIR's class \S*HTMLLoader/);
  });

  it('answers a page in the order of its requests, the same each time', async () => {
    write('www/openfl.js', fs.readFileSync(path.join(WEB_FOLDER, OPENFL)));
    write('www/game/index.html', fs.readFileSync(path.join(HERE, 'loading.html')));
    await writeScreenshot('dots/dot.png', [0, 0, 1, 1]);
    const record = (/** @type {string} */ folder) =>
      s3dref('record', 'www/game/index.html', '-o', folder, '--frames', '10', '--root', 'www', '--map', 'http://art.invalid=dots');
    assert.match((await record('loaded')).err, /the page cannot load game\/absent.txt/);
    await record('loaded again');
    const [first, second] = ['loaded', 'loaded again'].map((folder) => fs.readFileSync(`${folder}/scene.json`, 'utf8'));
    assert.equal(first, second);
    assert.deepEqual(JSON.parse(first).screenshots, [{width: 800, height: 600, x: 16, y: 8, covered: []}]);
    /** @type {number[]} */
    const answers = callsIn('loaded').find(({call}) => call === 'setProgramConstantsFromVector').args[2];
    assert.deepEqual(answers.filter((_, at) => at % 4 !== 2), [1, 1, 2020, 2, 1, 2020, 3, 1, 2020, 4, 100, 2020]);
  });

  it('does what the guide says', async () => {
    write(`guide/${OPENFL}`, fs.readFileSync(path.join(WEB_FOLDER, OPENFL)));
    const env = {...process.env, PATH: `${path.dirname(S3DREF)}:${process.env.PATH}`};
    const guide = fs.readFileSync(path.join(HERE, '../../docs/guide.md'), 'utf8');
    let printed = '';
    for (const [, kind, name, block] of guide.matchAll(/^<!-- (\w+):? ?(\S*) -->\n```\w*\n([^]*?)^```/gm)) {
      if (kind === 'file') write(`guide/${name}`, block);
      if (kind === 'run') printed = (await promisify(execFile)('bash', ['-ec', block], {cwd: 'guide', env})).stdout;
      if (kind === 'prints') for (const line of block.split('\n')) assert.ok(printed.includes(line), `${line} is not in ${printed}`);
    }
    assert.equal(printed.split('\n').at(-2), '1 passed');
    fs.rmSync('guide/tests/turned.json');
    await succeed('test', 'guide/tests', '--update');
    assert.deepEqual(fs.readdirSync('guide/tests'), []);
  });

  it('says that a movie never uses Stage3D', async () => {
    compile('Plain', 'plain.swf');
    const {status, err} = await s3dref('record', 'plain.swf', '-o', 'plain');
    assert.equal(status, 2);
    assert.match(err, /plain.swf: the movie never uses Stage3D/);
    assert.ok(!fs.existsSync('plain'));
  });

  it('gives back colours above their alpha', async () => {
    writeBitmapScene('glow.json', 32, Array.from({length: 4 * 32 * 32}, (_, at) => at % 4 === 3 ? 16 : at % 251));
    await succeed('export', 'glow.json', '-o', 'glow.swf');
    await succeed('record', 'glow.swf', '-o', 'glow', '--frames', '0');
    assert.deepEqual(await hashesOf('glow'), await hashesOf('glow.json'));
  });

  it('refuses the frames after an upload of pixels that the movie could not read back', async () => {
    compile('Mirror', 'mirror.swf');
    const empty = await s3dref('record', 'mirror.swf', '-o', 'before', '--frames', '0');
    assert.equal(empty.status, 1);
    assert.match(empty.err, /mirror.swf: nothing is drawn/);
    assert.equal((await hashesOf('before')).length, 1);
    const {status, err} = await s3dref('record', 'mirror.swf', '-o', 'mirror', '--wait', '0.5');
    assert.equal(status, 2);
    assert.match(err, /before frame 1 it uploads a bitmap from drawToBitmapData/);
  });

  it('refuses a movie that loads one which cannot be read', async () => {
    write('damaged/parts/the shell.swf', 'CWS\x19\x40\0\0\0not zlib');
    compile('Launcher', 'damaged/launcher.swf');
    const {status, err} = await s3dref('record', 'damaged/launcher.swf', '-o', 'from damaged');
    assert.equal(status, 2);
    assert.match(err, /whose calls cannot be recorded/);
  });

  it('gives up on a movie that hangs', async () => {
    compile('Stuck', 'stuck.swf');
    const {status, err} = await s3dref('record', 'stuck.swf', '-o', 'stuck', '--timeout', '0.5');
    assert.equal(status, 2);
    assert.match(err, /stuck.swf: the movie hangs/);
    assert.ok(!fs.existsSync('stuck'));
  });

  it("takes an OpenFL page's calls, which draw what OpenFL drew", async () => {
    const browser = await Browser.launch({web: WEB_FOLDER});
    const draw = async (/** @type {boolean} */ records) => {
      const page = await browser.newPage();
      for (const script of [OPENFL, 'openfl_recorder.js']) {
        await page.addScriptTag({url: browser.site.url(`web/${script}`)});
      }
      return page.evaluate(drawWithOpenfl, {vertex: VERTEX, fragment: FRAGMENT, records});
    };
    const [{scene, frames}, unwatched] = await Promise.all([draw(true), draw(false)]).finally(() => browser.close());
    assert.deepEqual(frames, unwatched.frames);
    write('page.json', scene);
    const hashes = await hashesOf('page.json');
    assert.equal(hashes.length, 10);
    for (const [kind, bgra] of frames.entries()) {
      writeBitmapScene('drawn.json', 32, bgra);
      assert.deepEqual([hashes[2 * kind + 1]], await hashesOf('drawn.json'), `bitmap ${kind}`);
    }
    await succeed('record', 'page.json', '-o', 'page', '--frames', '1');
    assert.deepEqual(await hashesOf('page'), [hashes[1]]);
  });
});
