// Puts a movie on the page, in the Ruffle that is served as ruffle/.
import {loadScript} from './script.mjs';

const CONFIG = {
  allowNetworking: 'internal',
  allowScriptAccess: false,
  autoplay: 'on',
  contextMenu: 'off',
  letterbox: 'off',
  logLevel: 'error',
  maxExecutionDuration: 3600, // the caller keeps the time
  openUrlMode: 'deny',
  polyfills: false,
  preferredRenderer: 'wgpu-webgl', // the one that has Stage3D on every machine
  showSwfDownload: false,
  splashScreen: false,
  unmuteOverlay: 'hidden',
  warnOnUnsupportedContent: false,
};

/**
 * Resolves once the movie has been handed over. It goes on loading during animation frames.
 * @param {{width: number, height: number}} size
 * @param {object} options Ruffle's load options: `url` or `data`, and any that are to differ from CONFIG
 * @returns {Promise<{element: HTMLElement, api: any, canvas: HTMLCanvasElement, version: string}>}
 */
export async function loadMovie({width, height}, options) {
  const globals = /** @type {any} */ (window);
  globals.RufflePlayer = {config: CONFIG};
  await loadScript('../ruffle/ruffle.js');
  const source = globals.RufflePlayer.newest();
  const element = source.createPlayer();
  Object.assign(element.style, {display: 'block', width: `${width}px`, height: `${height}px`});
  document.body.append(element);
  const api = element.ruffle();
  await api.load({...CONFIG, ...options});
  const canvas = element.shadowRoot.querySelector('canvas');
  if (!canvas) throw new Error('Ruffle did not start');
  return {element, api, canvas, version: source.version};
}
