// Assertions for any test runner, and the same as matchers for `expect.extend`.
'use strict';
const {AssertionError} = require('node:assert');
const {createHash} = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const {check, diff, pathOf} = require('./commands.js');

/** @typedef {import('./index.d.ts').Picture} Picture */
/** @typedef {import('./index.d.ts').File} File */
/** @typedef {{pass: boolean, message: () => string}} Outcome */

/**
 * In a folder named after what is compared, so that tests which run at once keep their own.
 * @param {Picture} picture
 * @param {string} reference
 */
function keepFailure(picture, reference) {
  const bytes = ArrayBuffer.isView(picture) ? picture : fs.readFileSync(pathOf(picture));
  const hash = createHash('sha256').update(reference).update(bytes).digest('hex').slice(0, 8);
  const pictures = path.resolve('s3dref-failures', `${path.parse(reference).name}-${hash}`);
  fs.mkdirSync(pictures, {recursive: true});
  const file = path.join(pictures, 'received.png');
  fs.writeFileSync(file, bytes);
  return {file, outputs: {pictures, report: path.join(pictures, 'report.html')}};
}

/** @type {(pass: boolean, ...lines: string[]) => Outcome} */
const outcome = (pass, ...lines) => ({pass, message: () => lines.join('\n')});

/**
 * @this {{isNot?: boolean} | void}
 * @param {Picture} actual
 * @param {File} golden
 * @param {import('./index.d.ts').DiffOptions} options
 */
function toMatchGolden(actual, golden, options = {}) {
  const expected = pathOf(golden);
  const update = !this?.isNot && process.env.S3DREF_UPDATE === '1';
  const howToAccept = 'To store it as the golden, run the test with S3DREF_UPDATE=1.';
  if (!update && !this?.isNot && !fs.existsSync(expected)) {
    return outcome(false, `there is no golden ${expected}`, `The picture: ${keepFailure(actual, expected).file}`, howToAccept);
  }
  const {passed, message, warnings} = diff(expected, actual, {...options, update});
  for (const warning of warnings) console.warn(`s3dref: warning: ${warning}`);
  if (passed || this?.isNot) return outcome(passed, `the picture matches ${expected}: ${message}`);
  const {file, outputs} = keepFailure(actual, expected);
  diff(expected, file, {...options, ...outputs});
  return outcome(false, `the picture differs from ${expected}: ${message}`, `The pictures: ${outputs.report}`, howToAccept);
}

/**
 * @this {{isNot?: boolean} | void}
 * @param {Picture} actual
 * @param {File} scene
 * @param {import('./index.d.ts').CheckOptions} options
 */
function toConformTo(actual, scene, options = {}) {
  const source = pathOf(scene);
  const {passed, messages, warnings} = check(source, actual, {...options, noSuspects: true});
  for (const warning of warnings) console.warn(`s3dref: warning: ${warning}`);
  if (passed || this?.isNot) return outcome(passed, `the picture conforms to ${source}: ${messages[0]}`);
  const {file, outputs} = keepFailure(actual, source);
  const diagnosis = check(source, file, {...options, ...outputs});
  return outcome(false, `the picture does not conform to ${source} (${diagnosis.verdict}):`, ...diagnosis.messages,
                 `The pictures: ${outputs.report}`);
}

/** @param {(actual: Picture, reference: File, options?: object) => Outcome} matcher */
function asAssertion(matcher) {
  return /** @type {(...given: Parameters<typeof matcher>) => void} */ function assertion(...given) {
    const {pass, message} = matcher(...given);
    if (!pass) throw new AssertionError({message: message(), stackStartFn: assertion});
  };
}

module.exports = {
  assertConforms: asAssertion(toConformTo),
  assertMatchesGolden: asAssertion(toMatchGolden),
  matchers: {toConformTo, toMatchGolden},
};
