// The scene player's JavaScript, on the OpenFL that is served as openfl/.
import {Clock} from './clock.mjs';
import {webGlOf} from './player.mjs';
import {loadScript} from './script.mjs';

const ONE_FRAME = 100; // milliseconds, enough at any frame rate

/** @returns {Promise<import('./player.mjs').Host>} */
export async function openHost() {
  const clock = new Clock();
  await Promise.all([loadScript('../openfl/openfl.js'), loadScript('../built/player.js')]);
  const {openfl, scenePlayer} = /** @type {any} */ (window);
  const stage = new openfl.display.Stage(0, 0, 0xFFFFFF); // as large as its element
  document.body.append(stage.element);
  const canvas = stage.element.querySelector('canvas');
  const player = scenePlayer(openfl, stage);
  return {
    canvas,
    isReady: () => true,
    async start(url) {
      // OpenFL's contexts share one WebGL context, and leave these to each other.
      const gl = webGlOf(canvas);
      for (let index = 0; index < gl.getParameter(gl.MAX_VERTEX_ATTRIBS); ++index) gl.disableVertexAttribArray(index);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      player.start(await (await fetch(url)).arrayBuffer());
    },
    step: player.step,
    idle() {},
    draw(width, height) {
      Object.assign(stage.element.style, {width: `${width}px`, height: `${height}px`});
      window.dispatchEvent(new Event('resize'));
      stage.invalidate();
      clock.advance(ONE_FRAME);
    },
  };
}
