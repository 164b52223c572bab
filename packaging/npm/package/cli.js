#!/usr/bin/env node
'use strict';
const {spawn} = require('node:child_process');
const {signals} = require('node:os').constants;

const {programPath} = require('./program.js');

/** @param {any} error */
function giveUp(error) {
  console.error(`s3dref: error: ${error.message}`);
  process.exit(2);
}

try {
  const child = spawn(programPath(), process.argv.slice(2), {stdio: 'inherit'});
  for (const signal of /** @type {const} */ (['SIGHUP', 'SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  child.on('error', giveUp);
  child.on('exit', (status, signal) => process.exit(signal ? 128 + signals[signal] : status ?? 2));
} catch (error) {
  giveUp(error);
}
