// Writes the images that bench/diff/run compares. Arguments: a folder, a width and a height.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const {PNG} = require('pngjs');

const folder = process.argv[2];
const [width, height] = process.argv.slice(3).map(Number);

/**
 * Like a screenshot of a game: a shaded, grainy view, and beside it flat panels with lines of marks.
 * @param {number} x
 * @param {number} y
 * @param {number} channel
 */
function levelAt(x, y, channel) {
  const noise = Math.imul(Math.imul(x + 7919 * y, 0x9e3779b1) >>> 9, 0x85ebca6b) >>> 29;
  if (x < width * 0.75) return 120 + 100 * Math.sin(x / (90 + 40 * channel)) * Math.cos(y / 130) + noise;
  return y % 24 < 10 && x % 200 < 150 && noise < 3 ? 30 : 200 + 16 * ((Math.floor(y / 240) + channel) % 3);
}

/**
 * @param {string} name
 * @param {(x: number, y: number) => number} change
 * @param {import('pngjs').PackerOptions} options
 */
function write(name, change, options) {
  const png = new PNG({width, height});
  png.data.fill(255);
  for (let y = 0, at = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x, at += 4) {
      for (let channel = 0; channel < 3; ++channel) png.data[at + channel] = levelAt(x, y, channel) + change(x, y);
    }
  }
  // zlib's usual settings, and the best filter for each row, as most encoders have.
  fs.writeFileSync(path.join(folder, name), PNG.sync.write(png, {deflateLevel: 6, deflateStrategy: 0, ...options}));
}

write('base.png', () => 0, {colorType: 6});
fs.copyFileSync(path.join(folder, 'base.png'), path.join(folder, 'copy.png'));
write('recoded.png', () => 0, {colorType: 2, filterType: 4});
write('patch.png', (x, y) => (x < width / 10 && y < height / 10 ? 20 : 0), {colorType: 6});
write('all.png', () => 3, {colorType: 6});
