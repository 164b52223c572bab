// Small scenes that find out what a runtime does, where it has no way to say.
import {bundleOf} from './bundle.mjs';

const SIDE = 32;

/**
 * The calls that make the program `flat`: `mov op, va0` and `mov oc, fc0`.
 * @param {number} version
 */
function flatProgram(version) {
  const bytecode = (/** @type {number} */ type) => {
    const header = [0xA0, version, 0, 0, 0, 0xA1, type];
    // The first source of each kind of program has the same number as that kind.
    const token = [0, 0, 0, 0, 0, 0, 0x0F, 3, 0, 0, 0, 0xE4, type, ...Array(11).fill(0)];
    return {base64: Buffer.from([...header, ...token]).toString('base64')};
  };
  return [{call: 'createProgram', args: [], id: 'flat'}, {on: 'flat', call: 'upload', args: [bytecode(0), bytecode(1)]}];
}

/**
 * @param {string} profile
 * @param {object[]} calls
 */
function sceneOf(profile, calls) {
  return bundleOf([['scene.json', Buffer.from(JSON.stringify({profile, calls}))]]);
}

/**
 * Counts the shades of a white triangle on black, whose edges cross the pixels in every way.
 * @param {import('./scene_runner.mjs').SceneRunner} runner
 * @param {number} antiAlias
 * @param {object} lastCall
 */
async function triangle(runner, antiAlias, lastCall) {
  const calls = [
    {call: 'configureBackBuffer', args: [SIDE, SIDE, antiAlias, true, false, false]},
    {call: 'createVertexBuffer', args: [3, 4, 'staticDraw'], id: 'corners'},
    {on: 'corners', call: 'uploadFromVector', args: [[-1, -0.93, 0, 1, 1, -0.87, 0, 1, 0.13, 1, 0, 1], 0, 3]},
    {call: 'createIndexBuffer', args: [3, 'staticDraw'], id: 'triangle'},
    {on: 'triangle', call: 'uploadFromVector', args: [[0, 1, 2], 0, 3]},
    ...flatProgram(1),
    {call: 'clear', args: [0, 0, 0, 1, 1, 0, 7]},
    {call: 'setProgram', args: [{ref: 'flat'}]},
    {call: 'setVertexBufferAt', args: [0, {ref: 'corners'}, 0, 'float4']},
    {call: 'setProgramConstantsFromVector', args: ['fragment', 0, [1, 1, 1, 1], -1]},
    {call: 'drawTriangles', args: [{ref: 'triangle'}, 0, -1]},
    lastCall,
  ];
  /** @type {Set<number>} */
  const greys = new Set();
  await runner.run(sceneOf('baseline', calls), ({rgba}) => {
    for (let at = 0; at < rgba.length; at += 4) greys.add(rgba[at]);
  });
  return greys.size;
}

/**
 * The greeting's keys on multisampling. N samples give N + 1 shades along an edge.
 * @param {import('./scene_runner.mjs').SceneRunner} runner
 */
export async function multisampling(runner) {
  /** @type {Map<number, number>} What each request gets */
  const given = new Map([[1, 1]]);
  for (const antiAlias of [2, 4, 8, 16]) {
    const shades = await triangle(runner, antiAlias, {call: 'present', args: []});
    given.set(antiAlias, 2 ** Math.ceil(Math.log2(Math.max(shades - 1, 1))));
  }
  return {
    samples: [...new Set(given.values())],
    samples_round_down: [...given].every(([wanted, count]) => count <= wanted),
  };
}

/** @param {import('./scene_runner.mjs').SceneRunner} runner */
export async function canDrawToBitmapData(runner) {
  return await triangle(runner, 0, {call: 'drawToBitmapData', args: [null, null, null, 0, 0]}) > 1;
}

/** @param {import('./scene_runner.mjs').SceneRunner} runner */
export async function takesAgal2(runner) {
  const ending = await runner.run(sceneOf('standard', flatProgram(2)), () => {});
  return 'errors' in ending && ending.errors.length === 0;
}
