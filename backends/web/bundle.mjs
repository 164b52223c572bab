// Writes what player/Bundle.hx reads.
import fs from 'node:fs';
import path from 'node:path';

/** @param {[name: string, content: Buffer][]} files The scene first */
export function bundleOf(files) {
  return Buffer.concat(files.flatMap(([name, content]) => [Buffer.from(name), content]).flatMap((part) => {
    const length = Buffer.alloc(4);
    length.writeUInt32LE(part.length);
    return [length, part];
  }));
}

/**
 * A plain scene and the files that it names.
 * @param {string} file
 */
export function loadBundle(file) {
  const json = fs.readFileSync(file);
  /** @type {Set<string>} */
  const names = new Set();
  const scene = JSON.parse(json.toString(), (key, value) => {
    if (key === 'file') names.add(value);
    return value;
  });
  /** @type {[string, Buffer][]} */
  const sideFiles = [...names].map((name) => [name, fs.readFileSync(path.join(path.dirname(file), name))]);
  return {scene, bundle: bundleOf([['scene.json', json], ...sideFiles])};
}
