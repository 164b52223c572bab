// render, diff and check, which index.d.ts describes.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {fileURLToPath} = require('node:url');

const {run} = require('./program.js');

/** @param {import('./index.d.ts').File} file */
function pathOf(file) {
  if (typeof file === 'string') return path.resolve(file);
  if (file?.href) return fileURLToPath(file.href);
  throw new TypeError(`s3dref needs a path, a file URL, or an image's bytes, and got ${String(file)}`);
}

/**
 * @template Result
 * @param {(fileOf: (picture: import('./index.d.ts').Picture, name: string) => string, folder: string) => Result} work
 */
function withScratchFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 's3dref-'));
  try {
    return work((picture, name) => {
      // Not `instanceof`, as Jest gives each test its own Uint8Array.
      if (!ArrayBuffer.isView(picture)) return pathOf(picture);
      fs.writeFileSync(path.join(folder, name), picture);
      return path.join(folder, name);
    }, folder);
  } finally {
    fs.rmSync(folder, {recursive: true, force: true});
  }
}

/** @type {import('./index.d.ts').render} */
function render(scene, options = {}) {
  return withScratchFolder((_, folder) => {
    const {frames: [{file, ...frame}], warnings} =
        run('render', [pathOf(scene)], {...options, output: path.join(folder, 'frame.png')});
    return {...frame, png: fs.readFileSync(file), warnings};
  });
}

/** @type {import('./index.d.ts').diff} */
function diff(expected, actual, options = {}) {
  return withScratchFolder((fileOf) => run('diff', [fileOf(expected, 'expected.png'), fileOf(actual, 'actual.png')], options));
}

/** @type {import('./index.d.ts').check} */
function check(scene, image, options = {}) {
  return withScratchFolder((fileOf) => run('check', [pathOf(scene), fileOf(image, 'actual.png')], options));
}

module.exports = {check, diff, pathOf, render};
