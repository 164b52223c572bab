// The scene player's movie, in Ruffle.
import {Clock} from './clock.mjs';
import {loadMovie} from './ruffle.mjs';

const ONE_FRAME = 34; // milliseconds, at the movie's 30 frames a second

/** @returns {Promise<import('./player.mjs').Host>} */
export async function openHost() {
  const clock = new Clock();
  const {element, api, canvas, version} = await loadMovie(
      {width: 32, height: 32}, {url: '../built/player.swf', allowNetworking: 'all', allowScriptAccess: true});
  return {
    version,
    canvas,
    isReady: () => 'step' in element,
    start: (url) => api.callExternalInterface('start', url),
    step: () => api.callExternalInterface('step'),
    idle: () => clock.advance(ONE_FRAME),
    draw(width, height) {
      Object.assign(element.style, {width: `${width}px`, height: `${height}px`});
      clock.advance(ONE_FRAME);
    },
  };
}
