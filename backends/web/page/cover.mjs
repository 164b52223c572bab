// What a transparent canvas covers, coarsely, since each player draws edges and text in its own way.
const TILE = 8;
const MARGIN = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {number[][]} Rectangles as x, y, width and height
 */
export function coverOf(canvas) {
  const {width, height} = canvas;
  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true}));
  copy.drawImage(canvas, 0, 0);
  const {data} = copy.getImageData(0, 0, width, height);
  const columns = Math.ceil(width / TILE);
  const tiles = Array.from({length: Math.ceil(height / TILE)}, () => new Uint8Array(columns));
  for (let pixel = 0; pixel < width * height; ++pixel) {
    if (data[4 * pixel + 3] > 0) tiles[Math.floor(pixel / width / TILE)][Math.floor(pixel % width / TILE)] = 1;
  }

  /** @type {number[][]} In tiles */
  const areas = [];
  /** @type {Map<string, number[]>} The latest area with each left and right edge */
  const latest = new Map();
  tiles.forEach((row, y) => {
    for (const {index: x = 0, 0: {length}} of row.join('').matchAll(/1+/g)) {
      const above = latest.get(`${x} ${length}`);
      if (above && above[1] + above[3] === y) ++above[3];
      else latest.set(`${x} ${length}`, areas[areas.push([x, y, length, 1]) - 1]);
    }
  });
  return areas.map((area) => area.map((tiles, at) => TILE * tiles + (at < 2 ? -MARGIN : 2 * MARGIN)));
}
