'use strict';
/** @type {any} */ (globalThis).expect.extend(require('./matchers.js').matchers);
