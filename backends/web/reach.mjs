// The files that a recorded movie or page can load, by their URLs.
import fs from 'node:fs/promises';
import path from 'node:path';

import {fileWithin} from './site.mjs';

// The root lies this deep in its URL, so that a name which climbs out of it is known for one.
const HEADROOM = '_/'.repeat(16);

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a bare % is part of the name
  }
}

export class Reach {
  #root;
  #rootUrl;
  #topUrl;
  #mappings;

  /**
   * @param {import('./record.mjs').Job} job
   * @param {import('./site.mjs').Site} site
   */
  constructor({file, root, mappings}, site) {
    this.#root = root;
    this.#topUrl = new URL(site.url(''));
    this.#rootUrl = new URL(site.url(`movie/${HEADROOM}`));
    this.#mappings = mappings.map(({url, folder}) => {
      if (!/^https?:\/\/[^/]/i.test(url)) throw new Error(`cannot map '${url}', which must start with http:// or https://`);
      return {start: new URL(url).href.replace(/\/?$/, '/'), folder};
    }).sort((one, two) => two.start.length - one.start.length);
    /** Of the movie or page itself. */
    this.url = site.url(`movie/${HEADROOM}${path.relative(root, file)}`);
  }

  /**
   * Gives the file's content, or throws an error that names the URL and what would allow it.
   * @param {string} address
   */
  async read(address) {
    const {folder, name, shown} = this.#locate(new URL(address));
    const file = await fileWithin(folder, name).catch(() => {
      throw new Error(`${shown}, which is no file of ${folder}`);
    });
    return {file, bytes: await fs.readFile(file)};
  }

  /** @param {URL} url */
  #locate({origin, pathname, href}) {
    const mapping = this.#mappings.find(({start}) => (origin + pathname).startsWith(start));
    if (mapping) return {folder: mapping.folder, name: decode((origin + pathname).slice(mapping.start.length)), shown: href};
    if (origin !== this.#rootUrl.origin) {
      const hint = /^https?:/.test(origin) ? `; --map ${origin}/=FOLDER would serve it from a folder` : '';
      throw new Error(`${href}, as there is no network${hint}`);
    }
    const isRelative = pathname.startsWith(this.#topUrl.pathname);
    const name = decode(isRelative ? path.posix.relative(this.#rootUrl.pathname, pathname) : pathname);
    if (name.startsWith('../')) throw new Error(`${name}, which is outside ${this.#root}; --root would allow a folder above`);
    return {folder: this.#root, name, shown: name};
  }
}
