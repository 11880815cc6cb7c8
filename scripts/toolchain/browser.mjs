import { findOnPath, installWithApt, isExecutable, isRoot, stop } from './commands.mjs';

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function locate(variable, names) {
  const configured = process.env[variable];
  if (!configured) return names.map(findOnPath).find(Boolean);
  if (!isExecutable(configured))
    stop(`${variable} is set to ${configured}, which is not an executable file.`);
  return configured;
}

function findInstalled() {
  const chromium = locate('CHROMIUM', CHROMIUM_NAMES);
  const chromedriver = locate('CHROMEDRIVER', ['chromedriver']);
  return chromium && chromedriver ? { chromium, chromedriver } : undefined;
}

/** The paths of Chromium and its driver: from the CHROMIUM and CHROMEDRIVER variables, else from PATH. */
export function browser() {
  if (!findInstalled()) installWithApt(['chromium', 'chromium-driver']);
  return (
    findInstalled() ??
    stop(
      'The browser tests need Chromium and ChromeDriver. Install them (on Debian: ' +
        '`sudo apt-get install chromium chromium-driver`), or set CHROMIUM and CHROMEDRIVER to their paths.',
    )
  );
}

/** Flags that keep a test's Chromium off the network. */
export function chromiumArguments() {
  return [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-gpu',
    '--disable-quic',
    '--disable-sync',
    '--no-first-run',
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot() ? ['--no-sandbox'] : []),
  ];
}
