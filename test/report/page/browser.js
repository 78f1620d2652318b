// Drives the pages in Chromium.
import { execa } from 'execa';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { project } from '../../helpers/project.js';
import { save } from '../fixtures.js';

/** Starts one browser for a file of tests. */
export function useBrowser(test) {
  let browser;
  test.before(async () => {
    const { stdout: executablePath } = await execa('sh', ['-c', 'command -v chromium']);
    browser = await chromium.launch({ executablePath });
  });
  test.after.always(() => browser?.close());

  /** Opens a page from `file://`. The test fails if the page throws, logs or requests anything. */
  async function openFile(t, file, options) {
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(file).href;
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on(
      'request',
      (request) => request.url().split('#')[0] === url || faults.push(request.url()),
    );
    t.teardown(async () => {
      await page.close();
      if (faults.length > 0) throw new Error(faults.join('\n'));
    });
    await page.goto(url);
    return page;
  }

  async function openReport(t, report, options) {
    const { root, path } = project(t);
    await save(root, report);
    return openFile(t, path('index.html'), options);
  }
  return { openFile, openReport };
}

/** Waits until the page has handled the events that are due, such as a change of address. */
export const settled = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Follows a link to another view of the open page. */
export async function visit(page, fragment) {
  await page.goto(`${page.url().split('#')[0]}#${fragment}`);
  await settled(page);
}

export const isInView = (page, selector) =>
  page.$eval(selector, (node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top >= 0 && bottom > top && bottom <= innerHeight;
  });

export const namesOn = (page) => page.locator('#grid .name').allTextContents();
export const detailsOn = (page) => page.locator('#details').innerText();

/** Names the open result by its row, tuple and variant. */
export const openOn = (page) =>
  page.$eval('#details', (panel) => {
    const [suite] = panel.querySelector('.facts .quiet').textContent.match(/\w+ O\d/);
    return `${panel.querySelector('h2').textContent} ${suite}`;
  });

export const focusOn = (page) =>
  page.evaluate(() => {
    const { id, ariaLabel, parentNode } = document.activeElement;
    return id || `${parentNode.querySelector('.name')?.textContent} ${ariaLabel}`;
  });

/** Runs in the browser. Gives the lowest WCAG contrast of any text, and the page's brightness. */
export function measureColours() {
  const brightness = (colour) =>
    colour
      .match(/\d+/g)
      .slice(0, 3)
      .reduce((sum, byte, channel) => {
        const linear = byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
        return sum + linear * [0.2126, 0.7152, 0.0722][channel];
      }, 0.05);
  const behind = (node) => {
    const { backgroundColor } = getComputedStyle(node);
    return backgroundColor.startsWith('rgba')
      ? behind(node.parentNode)
      : brightness(backgroundColor);
  };
  const ratios = [...document.querySelectorAll('body :is(span, p, th, h2, h3, pre, button)')].map(
    (node) => brightness(getComputedStyle(node).color) / behind(node),
  );
  return {
    contrast: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
    page: behind(document.body),
  };
}
