'use strict';
/* exported showChart */

/**
 * @typedef {{value: number, low: number, high: number}} Estimate
 * @typedef {{clock: string, counts: boolean, ms: Estimate, speed?: Estimate}} Timing
 */

/** @param {Estimate} estimate */
function estimateAsText({value, low, high}) {
  const [middle, least, most] = [value, low, high].map((number) => Number(number.toPrecision(3)));
  return `${middle} (${least} to ${most})`;
}

/**
 * @param {Estimate | undefined} estimate
 * @param {number} longest
 * @param {boolean} hasPar Whether to mark a speed of 1
 */
function chartTrack(estimate, longest, hasPar) {
  const track = Object.assign(create('div'), {className: 'track'});
  /** @type {(className: string, from: number, to: number) => void} */
  const mark = (className, from, to) => {
    const part = Object.assign(create('div'), {className});
    Object.assign(part.style, {left: `${100 * from / longest}%`, width: `${100 * (to - from) / longest}%`});
    track.append(part);
  };
  if (estimate) mark('bar', 0, estimate.value);
  if (estimate) mark('interval', estimate.low, estimate.high);
  if (hasPar) mark('par', 1, 1);
  return track;
}

/**
 * A bar for each result of `bench`: its speed if the run has a mean of those, and otherwise its time.
 * @param {Result[]} results
 * @param {Estimate | undefined} mean
 * @param {string | undefined} other
 * @param {(result: Result) => void} onChoice
 */
function showChart(results, mean, other, onChoice) {
  const rows = results.flatMap((result) => {
    const {timing} = result;
    return timing ? [{result, timing, estimate: mean ? timing.speed : timing.counts ? timing.ms : undefined}] : [];
  });
  const longest = rows.reduce((most, {estimate}) => Math.max(most, estimate?.high ?? 0), mean ? 1 : 0);
  const title = mean ? `Times as fast as ${other}; geometric mean ${estimateAsText(mean)}` : 'Milliseconds a frame';
  if (rows.length === 0) return;
  byId('chart').hidden = false;
  byId('chart').append(create('figcaption', `${title}. Lines are 99% confidence intervals.`));
  for (const {result, timing, estimate} of rows) {
    const figure = estimate ? estimateAsText(estimate) : timing.counts ? 'not compared' : 'wrong frame';
    const note = timing.clock === 'outside' ? ', from outside' : '';
    const row = create('button', create('span', result.name), chartTrack(estimate, longest, Boolean(mean)),
        create('span', figure + note));
    row.dataset.status = result.status;
    row.onclick = () => onChoice(result);
    byId('chart').append(row);
  }
}
