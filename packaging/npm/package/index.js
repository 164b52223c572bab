'use strict';
const {check, diff, render} = require('./commands.js');
const {assertConforms, assertMatchesGolden, matchers} = require('./matchers.js');
const {programPath} = require('./program.js');

module.exports = {assertConforms, assertMatchesGolden, check, diff, matchers, programPath, render};
