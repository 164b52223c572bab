// Finds the native program, and runs it.
'use strict';
const {spawnSync} = require('node:child_process');
const path = require('node:path');

function programPath() {
  if (process.env.S3DREF_PROGRAM) return process.env.S3DREF_PROGRAM;
  const name = `@s3dref/${process.platform}-${process.arch}`;
  /** @type {{version: string, optionalDependencies: Record<string, string>}} */
  const own = require(path.join(__dirname, 'package.json'));
  let manifest;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    const cause = name in own.optionalDependencies ? `is not installed; install it too, and without --omit=optional` :
                                                     'does not exist; build s3dref, and name it in S3DREF_PROGRAM';
    throw new Error(`the package ${name}, which has the program for this machine, ${cause}`);
  }
  const {version} = require(manifest);
  if (version !== own.version) throw new Error(`s3dref is ${own.version}, but ${name} is ${version}; install both again`);
  return path.join(path.dirname(manifest), 'bin', process.platform === 'win32' ? 's3dref.exe' : 's3dref');
}

/**
 * `{maxPixels: 3}` gives `--max-pixels=3`. The program refuses an option that it lacks.
 * @param {object} options
 */
function wordsFor(options) {
  return Object.entries(options).flatMap(([key, value]) => {
    const option = '--' + key.replace(/[A-Z]/g, (letter) => '-' + letter.toLowerCase());
    if (value === undefined || value === false) return [];
    if (value === true) return [option];
    if (key === 'ignore') return value.map((/** @type {any} */ box) => `${option}=${[box.x, box.y, box.width, box.height]}`);
    return [`${option}=${value}`];
  });
}

/** @type {(key: string, value: any) => any} */
function inCamelCase(_, value) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(
      ([key, item]) => [key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), item]));
}

/**
 * The command's JSON, whatever its verdict.
 * @param {string} command
 * @param {string[]} files Absolute, so that none is taken for an option
 * @param {object} options
 */
function run(command, files, options) {
  const {error, status, signal, stdout, stderr} = spawnSync(
      programPath(), [command, ...files, ...wordsFor(options), '--json'], {encoding: 'utf8', maxBuffer: Infinity});
  if (error) throw error;
  if ((status !== 0 && status !== 1) || !stdout) throw new Error(stderr.trim() || `s3dref ended with ${signal ?? status}`);
  return JSON.parse(stdout, inCamelCase);
}

module.exports = {programPath, run};
