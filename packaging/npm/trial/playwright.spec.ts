import {expect as base, test} from '@playwright/test';
import {execSync} from 'node:child_process';
import {matchers} from 's3dref';

const expect = base.extend(matchers);

const executablePath = execSync('command -v "${CHROMIUM:-chromium}"').toString().trim();
test.use({launchOptions: {executablePath, args: ['--enable-unsafe-swiftshader']}});

test("judges a browser's screenshot of WebGL", async ({page}) => {
  await page.setContent('<canvas width="40" height="32"></canvas>');
  await page.evaluate(() => {
    const gl = document.querySelector('canvas')!.getContext('webgl')!;
    gl.clearColor(1, 0.5, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  });
  const screenshot = await page.locator('canvas').screenshot();
  expect(screenshot).toConformTo('orange.json');
  expect(screenshot).not.toConformTo('orange.json', {frame: 0});
  expect(() => expect(screenshot).toConformTo('orange.json', {frame: 0})).toThrow('red and blue are swapped');
  expect(() => expect(screenshot).toMatchGolden('absent.png')).toThrow('there is no golden');
});
