// Plays a bundled scene on the scene player, in whichever runtime a Host wraps.

/**
 * What player/Remote.hx answers.
 * @typedef {{call: number, number: number, message: string}} CallError
 * @typedef {{state: 'waiting'} | {state: 'presented', width: number, height: number} |
 *   {state: 'readBack', width: number, height: number, bgra: string} | {state: 'finished', errors: CallError[]} |
 *   {state: 'unsupported', why: string}} Step
 */

/**
 * @typedef {object} Host
 * @property {string} [version]
 * @property {HTMLCanvasElement} canvas
 * @property {() => boolean} isReady
 * @property {(url: string) => unknown} start Begins to load a bundle
 * @property {() => Step | undefined} step Nothing, if the runtime has stopped
 * @property {() => void} idle Lets the runtime deliver its events
 * @property {(width: number, height: number) => void} draw Shows the stage on a canvas of this size
 */

/**
 * @typedef {{width: number, height: number, rgba: Uint8Array}} Frame
 * @typedef {{errors: CallError[]} | {unsupported: string}} Ending
 */

// A runtime that has not started, made a context or finished an upload after so many turns never will.
const MOST_TURNS = 2000;

/** @param {HTMLCanvasElement} canvas */
export function webGlOf(canvas) {
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  if (!gl || gl.isContextLost()) throw new Error('the player has no WebGL context');
  return gl;
}

/**
 * The canvas's bottom left corner, once all drawing has finished.
 * @param {WebGLRenderingContext | WebGL2RenderingContext} gl
 * @param {number} width
 * @param {number} height
 */
function readCanvas(gl, width, height) {
  const target = 'READ_FRAMEBUFFER' in gl ? gl.READ_FRAMEBUFFER : gl.FRAMEBUFFER;
  const bound = gl.getParameter('READ_FRAMEBUFFER' in gl ? gl.READ_FRAMEBUFFER_BINDING : gl.FRAMEBUFFER_BINDING);
  const upwards = new Uint8Array(4 * width * height);
  gl.bindFramebuffer(target, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upwards);
  gl.bindFramebuffer(target, bound);
  return upwards;
}

/**
 * WebGL may drop a canvas's picture when the task that drew it ends, so this draws and reads in one. It reads the
 * canvas's own bytes, since a copy of a translucent canvas has rounded colours.
 * @param {Host} host
 * @param {{width: number, height: number}} size
 * @returns {Frame}
 */
export function screenshot(host, {width, height}) {
  if (!(width > 0 && height > 0)) return {width: 0, height: 0, rgba: new Uint8Array()};
  host.draw(width, height);
  const gl = webGlOf(host.canvas);
  if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
    throw new Error(`the browser gave no canvas of ${width}x${height}`);
  }
  const upwards = readCanvas(gl, width, height);
  const rgba = new Uint8Array(upwards.length);
  for (let y = 0; y < height; ++y) rgba.set(upwards.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return {width, height, rgba};
}

/**
 * @param {{width: number, height: number, bgra: string}} step
 * @returns {Frame}
 */
function frameFromHex({width, height, bgra}) {
  const rgba = new Uint8Array(4 * width * height);
  for (let at = 0; at < rgba.length; ++at) rgba[at & 1 ? at : at ^ 2] = parseInt(bgra.slice(2 * at, 2 * at + 2), 16);
  return {width, height, rgba};
}

/**
 * Gives the runtime turns until `attempt` has a result.
 * @template T
 * @param {Host} host
 * @param {() => T | undefined} attempt
 * @param {string} what
 */
async function waitFor(host, attempt, what) {
  for (let turn = 0; turn < MOST_TURNS; ++turn) {
    const result = attempt();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, turn < 50 ? 2 : 10));
    host.idle();
  }
  throw new Error(`${what} never became ready`);
}

export class Player {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {string} name Of the module that makes the host */
  static async open(name) {
    /** @type {Host} */
    const host = await (await import(`./${name}_host.mjs`)).openHost();
    await waitFor(host, host.isReady, 'the scene player');
    return new Player(host);
  }

  describe() {
    const gl = webGlOf(this.host.canvas);
    return {version: this.host.version, subpixelBits: Number(gl.getParameter(gl.SUBPIXEL_BITS))};
  }

  /**
   * Plays up to the next frame, or to the end.
   * @returns {Promise<Frame | Ending>}
   */
  next() {
    return this.#advance((size) => screenshot(this.host, size), frameFromHex);
  }

  /**
   * The same, but it gives the milliseconds until the frame is finished.
   * @returns {Promise<number | Ending>}
   */
  async timeNext() {
    const start = performance.now();
    const stop = () => ({milliseconds: performance.now() - start});
    const result = await this.#advance(({width, height}) => {
      if (width > 0 && height > 0) this.host.draw(width, height);
      readCanvas(webGlOf(this.host.canvas), 1, 1);
      return stop();
    }, stop);
    return 'milliseconds' in result ? result.milliseconds : result;
  }

  /**
   * @template T
   * @param {(size: {width: number, height: number}) => T} presented
   * @param {(step: {width: number, height: number, bgra: string}) => T} readBack
   * @returns {Promise<T | Ending>}
   */
  #advance(presented, readBack) {
    return waitFor(this.host, () => {
      const step = this.host.step();
      switch (step?.state) {
        case 'waiting': return undefined;
        case 'presented': return presented(step);
        case 'readBack': return readBack(step);
        case 'finished': return {errors: step.errors};
        case 'unsupported': return {unsupported: step.why};
        default: throw new Error('the player stopped');
      }
    }, 'a context or an upload');
  }
}
