// A headless Chromium that draws with SwiftShader and can reach nothing but one Site.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';

import {Site} from './site.mjs';

export const WEB_FOLDER = path.dirname(fileURLToPath(import.meta.url));

// Something that the user has to install or point to. The message says how.
export class MissingPart extends Error {}

function findChromium() {
  const wanted = process.env.CHROMIUM;
  const folders = wanted?.includes(path.sep) ? [''] : (process.env.PATH ?? '').split(path.delimiter);
  const found = folders.map((folder) => path.resolve(folder, wanted || 'chromium')).find(fs.existsSync);
  if (found) return found;
  throw new MissingPart(wanted ? `CHROMIUM names '${wanted}', which is not there`
                               : 'there is no chromium on the PATH; install it with `sudo apt-get install chromium`, ' +
                                 'or name a browser in the environment variable CHROMIUM');
}

/**
 * The folder of Ruffle's self-hosted web package.
 * @param {string} [own] The user's build, in place of the installed one
 */
export function ruffleFolder(own) {
  const folder = own ?? path.join(WEB_FOLDER, 'node_modules/@ruffle-rs/ruffle');
  if (!fs.existsSync(path.join(folder, 'ruffle.js'))) throw new MissingPart(`there is no ruffle.js in ${folder}`);
  return folder;
}

export class Browser {
  /**
   * @param {Site} site
   * @param {import('playwright-core').Browser} instance
   */
  constructor(site, instance) {
    this.site = site;
    this.instance = instance;
  }

  /**
   * The browser is driven through a pipe and quits when that closes, so it ends with this process however that ends.
   * @param {Record<string, import('./site.mjs').Route>} routes What is served, besides page/ and built/
   */
  static async launch(routes) {
    const executablePath = findChromium();
    const site = await Site.open({page: path.join(WEB_FOLDER, 'page'), built: path.join(WEB_FOLDER, 'built'), ...routes});
    // A browser that is killed leaves its temporary files, and Playwright removes only the profile.
    const temporary = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-'));
    try {
      return new Browser(site, await chromium.launch({
        executablePath,
        env: {...process.env, TMPDIR: temporary},
        args: [
          '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic',
          '--disable-gpu-compositing', // compositing on SwiftShader costs more than the scenes do
          `--proxy-server=${site.origin}`, '--proxy-bypass-list=<-loopback>', // other local ports go there too
          '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
          '--webrtc-ip-handling-policy=disable_non_proxied_udp', '--force-webrtc-ip-handling-policy',
        ],
      }));
    } catch (error) {
      site.close();
      throw error;
    } finally {
      // Added last, so that Playwright has killed the browser by then.
      process.on('exit', () => fs.rmSync(temporary, {recursive: true, force: true, maxRetries: 5}));
    }
  }

  /**
   * An empty page in page/, from which `import('./NAME.mjs')` loads its neighbours. Mouse positions count from the
   * corner of the first thing that is added to it.
   * @param {{width: number, height: number}} [viewport]
   */
  async newPage(viewport = {width: 64, height: 64}) {
    const page = await this.instance.newPage({viewport, acceptDownloads: false});
    await page.goto(this.site.url('page/index.html'));
    return page;
  }

  async close() {
    await this.instance.close();
    this.site.close();
  }
}
