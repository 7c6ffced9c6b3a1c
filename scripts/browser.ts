import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

/** The headless shell is first, because it opens a page in half the time. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

function usualPlaces(): string[] {
  const windows = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap(
    (name) => process.env[name] ?? [],
  );
  return [
    '/usr/bin/chromium',
    '/snap/bin/chromium',
    '/opt/google/chrome/chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...windows.map((folder) => join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe')),
    chromium.executablePath(),
  ];
}

/** A Chromium or Chrome that is already on this machine. */
export function findBrowser(): string | undefined {
  for (const variable of ['CHROME_PATH', 'CHROME_BIN', 'CHROMIUM_PATH']) {
    const named = process.env[variable];
    if (!named) continue;
    if (!existsSync(named)) throw new Error(`${variable} is ${named}, and there is no such file.`);
    return named;
  }
  return [...onPath(NAMES), ...usualPlaces()].find((path) => existsSync(path));
}

export function findFirefox(): string | undefined {
  const places = [
    ...onPath(['firefox-esr', 'firefox', 'firefox.exe']),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
  ];
  return process.env.FIREFOX_PATH ?? places.find((path) => existsSync(path));
}

/** WebKitGTK's WebDriver server. It needs a display, which `xvfb-run` gives it. */
export function findWebKitDriver(): string | undefined {
  const find = (name: string): string | undefined => onPath([name]).find((path) => existsSync(path));
  return find('xvfb-run') && find('WebKitWebDriver');
}

function onPath(names: readonly string[]): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
}

/** With no 3D the game falls back to Pixi's Canvas renderer, which without a GPU is several times quicker. */
export function launchOptions(renderer: 'webgl' | 'canvas'): LaunchOptions {
  const quiet = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--no-first-run',
  ];
  // The headless shell would round each letter's width to a pixel, which phones and the full browser do not.
  const args = [...quiet, '--font-render-hinting=none'];
  const no3d = ['--disable-gpu', '--disable-3d-apis'];
  return { executablePath: findBrowser(), args: renderer === 'canvas' ? [...args, ...no3d] : args };
}
