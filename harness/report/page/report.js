'use strict';

/**
 * @typedef {object} Result
 * @property {string} name
 * @property {string} status
 * @property {string} description
 * @property {string[]} messages
 * @property {string[]} warnings
 * @property {string} command
 * @property {string} [accept]
 * @property {Timing} [timing]
 * @property {Exhibit[]} images
 */

const FAILURES = ['failed', 'inconclusive', 'crashed', 'timeout', 'garbled', 'new', 'fixed', 'error'];
const STATUSES_WORST_FIRST = [...FAILURES, 'stale', 'known', 'open', 'unsupported', 'updated', 'passed'];
const WARNED = 'with warnings'; // listed like a status
const ROWS_AT_A_TIME = 100;

/**
 * @type {{command: string, subject: string, backend?: string, passed: boolean, shard: {index: number, count: number},
 *         message?: string, speed?: Estimate, made_from?: Record<string, string>,
 *         counts: Record<string, number>, results: Result[]}}
 */
const run = JSON.parse(byId('results').textContent ?? '');
const warned = run.results.filter((result) => result.warnings.length > 0);
const warnedFirst = [...warned, ...run.results.filter((result) => result.warnings.length === 0)];
const allResults = STATUSES_WORST_FIRST.flatMap((status) => warnedFirst.filter((result) => result.status === status));
const search = /** @type {HTMLInputElement} */ (byId('search'));
const viewer = new Viewer();

let listed = allResults;
let onlyStatus = '';
/** @type {Result | undefined} */
let selected;

/**
 * @param {Element} group
 * @param {Element | undefined} pressed
 * @param {string} attribute
 */
function markOne(group, pressed, attribute = 'aria-pressed') {
  for (const button of group.children) button.setAttribute(attribute, String(button === pressed));
}

function showSummary() {
  const failures = allResults.filter((result) => FAILURES.includes(result.status)).length;
  const total = allResults.length;
  const shard = run.shard.count > 1 ? ` · shard ${run.shard.index}/${run.shard.count}` : '';
  const verdict = run.message?.replace(/^./, (letter) => letter.toUpperCase()) ??
    (run.passed ? 'No failures' : `${failures} of ${total} failed`);
  document.title = `${verdict} · s3dref ${run.command}`;
  byId('subject').textContent = `s3dref ${run.command} · ${run.subject}${run.backend ? ` · ${run.backend}` : ''}${shard}`;
  byId('verdict').textContent = verdict;
  byId('verdict').dataset.status = run.passed ? 'passed' : 'failed';

  /** @type {Record<string, number>} */
  const counts = {...run.counts, [WARNED]: warned.length};
  for (const status of [...STATUSES_WORST_FIRST, WARNED].filter((name) => counts[name] > 0)) {
    const share = create('div');
    const button = create('button', `${counts[status]} ${status}`);
    share.dataset.status = button.dataset.status = status;
    share.style.flex = String(counts[status]);
    button.onclick = () => {
      onlyStatus = onlyStatus === status ? '' : status;
      markOne(byId('statuses'), onlyStatus ? button : undefined);
      showList();
    };
    if (status !== WARNED) byId('shares').append(share);
    byId('statuses').append(button);
  }
}

/**
 * Rows are made as the list is scrolled, which keeps a long one quick.
 * @param {number} count
 */
function extendRowsTo(count) {
  for (const result of listed.slice(byId('rows').childElementCount, count)) {
    const note = create('small', result.messages[0] ?? result.warnings[0] ?? result.description);
    note.classList.toggle('warning', result.messages.length === 0 && result.warnings.length > 0);
    const row = create('button', create('span', result.name), note);
    const picture = result.images.flatMap((exhibit) => exhibit.pictures ?? []).find(({title}) => title === 'actual');
    if (picture) {
      row.append(Object.assign(create('img'), {alt: '', loading: 'lazy', src: `data:image/png;base64,${picture.png ?? picture.thumbnail}`}));
    }
    row.dataset.status = result.status;
    row.title = `${result.status}: ${result.name}`;
    row.onclick = () => select(result);
    byId('rows').append(row);
  }
}

function showList() {
  const words = search.value.toLowerCase().split(/\s+/);
  listed = allResults.filter((result) => {
    const text = [result.name, result.description, ...result.messages, ...result.warnings].join('\n').toLowerCase();
    const hasStatus = onlyStatus === WARNED ? result.warnings.length > 0 : result.status === onlyStatus;
    return (!onlyStatus || hasStatus) && words.every((word) => text.includes(word));
  });
  byId('rows').replaceChildren();
  byId('list').scrollTop = 0;
  byId('more').textContent = listed.length === 0 ? 'Nothing matches.' : '';
  extendRowsTo(ROWS_AT_A_TIME);
  select(selected && listed.includes(selected) ? selected : listed[0]);
}

/** @param {HTMLElement} code */
function showCommand(code, command = '') {
  const button = /** @type {HTMLElement} */ (code.nextElementSibling);
  code.textContent = command;
  code.parentElement?.toggleAttribute('hidden', !command);
  button.textContent = 'Copy';
  button.onclick = async () => {
    // Where the page may not use the clipboard, the selection is left for the user to copy.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(command);
    button.textContent = 'Copied';
  };
}

/** @param {Result} result */
function showDetail(result) {
  byId('detail').dataset.status = result.status;
  byId('status').textContent = result.status;
  byId('name').textContent = result.name;
  byId('description').textContent = result.description;
  byId('messages').replaceChildren(...result.messages.map((message) => create('li', message)));
  byId('warnings').replaceChildren(...result.warnings.map((warning) => create('li', warning)));
  showCommand(byId('command'), result.command);
  showCommand(byId('accept'), result.accept);

  const exhibits = result.images.filter((exhibit) => exhibit.pictures);
  const buttons = exhibits.map((exhibit) => {
    const button = create('button', exhibit.title);
    button.onclick = () => {
      markOne(byId('exhibits'), button);
      viewer.show(exhibit);
    };
    return button;
  });
  byId('exhibits').replaceChildren(...buttons);
  byId('exhibits').hidden = !exhibits[0]?.title;
  markOne(byId('exhibits'), buttons[0]);
  viewer.show(exhibits[0]);
}

/** @param {Result | undefined} result */
function select(result) {
  const changed = result !== selected;
  selected = result;
  byId('detail').hidden = !result;
  if (!result) return;
  const index = listed.indexOf(result);
  extendRowsTo(index + 1);
  const row = byId('rows').children[index];
  markOne(byId('rows'), row, 'aria-current');
  row.scrollIntoView({block: 'nearest'});
  if (!changed) return;
  location.replace(`#${encodeURIComponent(result.name)}`);
  showDetail(result);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = event.target === search && !['ArrowDown', 'ArrowUp'].includes(event.key);
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = {j: 1, ArrowDown: 1, k: -1, ArrowUp: -1}[event.key];
  const mode = byId('modes').querySelectorAll('button')[Number(event.key) - 1];
  if (step && selected) select(listed[listed.indexOf(selected) + step] ?? selected);
  else if (mode) mode.click();
  else if (event.key === '/') search.select();
  else return;
  event.preventDefault();
}

const linked = allResults.find((result) => `#${encodeURIComponent(result.name)}` === location.hash);
showSummary();
showChart(run.results, run.speed, run.made_from?.['other side'], (result) => {
  if (listed.includes(result)) select(result);
});
showList();
if (linked) select(linked);
search.oninput = showList;
document.onkeydown = onKey;
new IntersectionObserver((entries) => {
  if (entries.some((entry) => entry.isIntersecting)) extendRowsTo(byId('rows').childElementCount + ROWS_AT_A_TIME);
}, {root: byId('list'), rootMargin: '400px'}).observe(byId('more'));
