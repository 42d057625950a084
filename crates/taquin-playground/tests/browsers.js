// The browsers that the tests drive. CHROMIUM and FIREFOX are their programs.

import { chromium, firefox } from "playwright-core";

export const BROWSERS = {
  Chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM }),
  Firefox: () =>
    firefox.launch({
      // This channel drives an ordinary Firefox, through WebDriver BiDi.
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      // Playwright waits for ever on a page that comes back from the back-forward cache.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    }),
};
