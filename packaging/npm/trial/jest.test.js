const {expect, test} = require('@jest/globals');
const fs = require('node:fs');
const {render} = require('s3dref');
require('s3dref/jest');

test('the matchers pass, fail and negate', () => {
  const [blue, orange] = [0, 1].map((frame) => render('orange.json', {frame}).png);
  fs.writeFileSync('orange.png', orange);
  expect(orange).toMatchGolden('orange.png');
  expect(orange).toConformTo('orange.json');
  expect(blue).not.toMatchGolden('orange.png');
  expect(blue).not.toConformTo('orange.json');
  expect(() => expect(blue).toConformTo('orange.json')).toThrow('red and blue are swapped');
  expect(() => expect(orange).not.toMatchGolden('orange.png')).toThrow('the picture matches');
  expect(() => expect(orange).not.toMatchGolden('absent.png')).toThrow('absent.png');
});
