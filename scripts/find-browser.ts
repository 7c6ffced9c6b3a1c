import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findBrowser } from './browser.ts';

function isRootOnDebian(): boolean {
  const release = '/etc/os-release';
  return (
    process.getuid?.() === 0 && existsSync(release) && /^ID="?debian"?$/m.test(readFileSync(release, 'utf8'))
  );
}

function install(): void {
  const [what, command] = isRootOnDebian()
    ? [
        "Debian's chromium-headless-shell package",
        'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell',
      ]
    : ["Playwright's Chromium", 'playwright install --no-shell chromium'];
  console.error(
    `No Chromium or Chrome was found, so ${what} is being installed. CHROME_PATH names your own.`,
  );
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

try {
  if (!findBrowser()) install();
  const browser = findBrowser();
  if (!browser) throw new Error('The browser is still missing. Install one, and name it in CHROME_PATH.');
  console.error(`Browser: ${browser}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
