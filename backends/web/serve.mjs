// serve.mjs ruffle|openfl [BUILD] is that player as a backend: a server of the protocol in docs/backends.md.
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import {PNG} from 'pngjs';

import {Browser, MissingPart, WEB_FOLDER, ruffleFolder} from './browser.mjs';
import {loadBundle} from './bundle.mjs';
import {canDrawToBitmapData, multisampling, takesAgal2} from './probes.mjs';
import {SceneRunner} from './scene_runner.mjs';

/** @param {object} message */
function say(message) {
  process.stdout.write(JSON.stringify(message) + '\n');
}

/**
 * The folder of OpenFL's script, and the version in the package.json above it.
 * @param {string} [own]
 */
function findOpenfl(own = path.join(WEB_FOLDER, 'node_modules/openfl')) {
  const folder = [own, path.join(own, 'dist')].find((place) => fs.existsSync(path.join(place, 'openfl.js')));
  if (!folder) throw new MissingPart(`there is no openfl.js or dist/openfl.js in ${own}`);
  const manifest = path.join(folder, '../package.json');
  return {folder, version: fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version : 'unknown'};
}

class Backend {
  readsBack = true;
  /** @type {{file: string, bundle: Buffer} | undefined} */
  timed;

  /**
   * @param {string} runtime
   * @param {string} [build]
   */
  constructor(runtime, build) {
    this.runtime = runtime;
    /** @type {{name: string, folder: string, version?: string}} */
    this.build = runtime === 'ruffle' ? {name: 'Ruffle', folder: ruffleFolder(build)} : {name: 'OpenFL', ...findOpenfl(build)};
  }

  // The browser is started again only if it has died.
  async runner() {
    if (this.current?.browser.instance.isConnected()) return this.current;
    await this.current?.browser.close();
    return this.current = new SceneRunner(await Browser.launch({[this.runtime]: this.build.folder}), this.runtime);
  }

  async greeting() {
    const runner = await this.runner();
    const {version, subpixelBits} = await runner.describe();
    this.readsBack = await canDrawToBitmapData(runner);
    return {
      protocol: 1,
      name: this.build.name,
      version: `${version ?? this.build.version}, Chromium ${runner.browser.instance.version()} with SwiftShader`,
      subpixel_bits: subpixelBits,
      frame_times: true,
      ...await multisampling(runner),
      ...await takesAgal2(runner) ? {} : {profile: 'baselineExtended'},
    };
  }

  /** @param {{scene: string, output: string}} request */
  async play(request) {
    const {scene, bundle} = loadBundle(request.scene);
    if (!this.readsBack && scene.calls.some((/** @type {any} */ call) => call.call === 'drawToBitmapData' && !call.throws)) {
      return {unsupported: `${this.build.name}'s drawToBitmapData draws nothing`};
    }
    /** @type {(string | null)[]} */
    const frames = [];
    const ending = await (await this.runner()).run(bundle, ({width, height, rgba}) => {
      if (width === 0) return void frames.push(null);
      const png = /** @type {PNG} */ ({width, height, data: Buffer.from(rgba)});
      frames.push(`${frames.length}.png`);
      fs.writeFileSync(path.join(request.output, `${frames.at(-1)}`), PNG.sync.write(png, {deflateLevel: 1, filterType: 0}));
    });
    return 'errors' in ending ? {frames, ...ending} : ending;
  }

  /**
   * The first frame's time is not given, as the player loads while it draws.
   * @param {string} file
   */
  async time(file) {
    if (this.timed?.file !== file) this.timed = {file, bundle: loadBundle(file).bundle};
    /** @type {(number | null)[]} */
    const times = [];
    const ending = await (await this.runner()).time(this.timed.bundle, (ms) => times.push(times.length > 0 ? ms : null));
    return 'errors' in ending ? {frame_ms: times} : ending;
  }

  /** @param {{scene: string, output: string} | {time: string}} request */
  answer(request) {
    return 'time' in request ? this.time(request.time) : this.play(request);
  }
}

/** @param {unknown} error */
const causeOf = (error) => /** @type {Error} */ (error).message;

/** @param {string[]} argv */
async function serve([runtime, build]) {
  // The end of the input means that s3dref has gone, and must end a scene that hangs too. Playwright then kills the
  // browser.
  const input = readline.createInterface({input: process.stdin}).on('close', () => process.exit());
  const requests = input[Symbol.asyncIterator]();
  let backend;
  try {
    backend = new Backend(runtime, build);
    say(await backend.greeting());
  } catch (error) {
    say({unsupported: error instanceof MissingPart ? error.message : `${runtime} did not start: ${causeOf(error)}`});
    process.exit();
  }
  for await (const line of requests) say(await backend.answer(JSON.parse(line)).catch((error) => ({failed: causeOf(error)})));
}

await serve(process.argv.slice(2));
