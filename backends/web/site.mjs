// The web server behind every page. It is also the browser's proxy, and so its only way out.
import {randomUUID} from 'node:crypto';
import {once} from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import {pipeline} from 'node:stream/promises';

/**
 * What answers below one name: a folder of files, or a function that is given the rest of the path.
 * @typedef {string | ((request: http.IncomingMessage, response: http.ServerResponse, rest: string) => unknown)} Route
 */

const TYPES = new Map([
  ['.css', 'text/css'],
  ['.htm', 'text/html; charset=utf-8'],
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.mjs', 'text/javascript'],
  ['.svg', 'image/svg+xml'],
  ['.swf', 'application/x-shockwave-flash'],
  ['.wasm', 'application/wasm'],
]);

/**
 * Gives a file's real path. Throws if it lies outside the folder once links are followed.
 * @param {string} folder
 * @param {string} name
 */
export async function fileWithin(folder, name) {
  const [root, file] = await Promise.all([fs.realpath(folder), fs.realpath(path.join(folder, name))]);
  if (!file.startsWith(path.join(root, path.sep)) || !(await fs.stat(file)).isFile()) throw new Error('not a file of the folder');
  return file;
}

/** @param {string} file */
export function typeOf(file) {
  return TYPES.get(path.extname(file).toLowerCase()) ?? 'application/octet-stream';
}

/**
 * @param {string} folder
 * @param {string} name
 * @param {http.ServerResponse} response
 */
export async function sendFile(folder, name, response) {
  const file = await fileWithin(folder, name);
  const {size} = await fs.stat(file);
  const source = (await fs.open(file)).createReadStream();
  response.writeHead(200, {'Content-Type': typeOf(file), 'Content-Length': size});
  await pipeline(source, response);
}

export class Site {
  /** @type {Map<string, Route>} By the first part of the path. They can be changed at any time. */
  routes = new Map();
  origin = '';
  #server = http.createServer((request, response) => this.#answer(request, response));
  // Other users of this machine can connect too, but cannot guess this.
  #prefix = `/${randomUUID()}/`;

  /** @param {Record<string, Route>} routes */
  static async open(routes) {
    const site = new Site();
    site.routes = new Map(Object.entries(routes));
    await once(site.#server.listen(0, '127.0.0.1'), 'listening');
    const {address, port} = /** @type {import('node:net').AddressInfo} */ (site.#server.address());
    site.origin = `http://${address}:${port}`;
    return site;
  }

  /** @param {string} name Such as 'movie/game.swf' */
  url(name) {
    return this.origin + this.#prefix + name.split('/').map(encodeURIComponent).join('/');
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  async #answer(request, response) {
    try {
      const url = new URL(request.url ?? '', this.origin);
      if (url.origin !== this.origin || !url.pathname.startsWith(this.#prefix)) throw new Error('another address');
      const [name, ...rest] = url.pathname.slice(this.#prefix.length).split('/').map(decodeURIComponent);
      const route = this.routes.get(name);
      if (route === undefined) throw new Error('no such route');
      if (typeof route === 'string') await sendFile(route, rest.join('/'), response);
      else await route(request, response, rest.join('/'));
    } catch {
      if (response.headersSent) return void response.destroy();
      response.writeHead(404).end();
    }
  }
}
