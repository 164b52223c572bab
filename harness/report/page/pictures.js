'use strict';
/* exported decodePicture, pixelAt */

/**
 * @typedef {{title: string, png?: string, script?: string, thumbnail?: string}} Picture
 *   A PNG file in base 64, or the script beside the page that holds one.
 * @typedef {{title: string, data: ImageData, bitmap: ImageBitmap}} DecodedPicture
 */

/**
 * @param {string} file
 * @returns {Promise<string>}
 */
function pngInScript(file) {
  const script = document.createElement('script');
  script.src = file.split('/').map(encodeURIComponent).join('/');
  document.head.append(script);
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.dataset.png ?? '');
    script.onerror = () => reject(new Error(`The pictures are in ${file}, which must stay beside this page.`));
  }).finally(() => script.remove());
}

/**
 * A canvas would round the colour of translucent pixels, so the stored values are read here. The file is
 * one of ours: 8-bit RGB or RGBA, in one IDAT chunk, with the Up filter on every row.
 * @param {Picture} picture
 * @returns {Promise<DecodedPicture>}
 */
async function decodePicture({title, png, script = ''}) {
  const text = atob(png ?? await pngInScript(script));
  const file = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) file[i] = text.charCodeAt(i);

  const header = new DataView(file.buffer);
  const [width, height, packedSize] = [16, 20, 33].map((offset) => header.getUint32(offset));
  const channels = file[25] === 6 ? 4 : 3;
  const packed = new Blob([file.subarray(41, 41 + packedSize)]).stream();
  const rows = new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream('deflate'))).arrayBuffer());

  const stride = 1 + width * channels;
  for (let i = stride; i < rows.length; ++i) rows[i] += rows[i - stride];
  const data = new ImageData(width, height);
  const pixels = data.data.fill(255);
  for (let y = 0, to = 0; y < height; ++y) {
    for (let from = y * stride + 1; from < (y + 1) * stride; from += channels, to += 4) {
      for (let channel = 0; channel < channels; ++channel) pixels[to + channel] = rows[from + channel];
    }
  }
  return {title, data, bitmap: await createImageBitmap(data)};
}

/**
 * @param {DecodedPicture} picture
 * @param {number} x
 * @param {number} y
 * @returns {number[]} Red, green, blue and alpha; nothing outside the picture.
 */
function pixelAt({data}, x, y) {
  if (x < 0 || y < 0 || x >= data.width || y >= data.height) return [];
  const start = 4 * (y * data.width + x);
  return [...data.data.subarray(start, start + 4)];
}
