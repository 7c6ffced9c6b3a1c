/** The oldest browsers that the game runs in. docs/browsers.md states them, and boot/support.ts tests for them. */
export const OLDEST_BROWSERS = { chrome: '93', ios: '15.4' };

export const BUILD_TARGET = Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version);
