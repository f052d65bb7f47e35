import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const HOW_TO_GET_ONE =
  "no Chromium was found. Install one (on Debian: apt-get install chromium), or set CHROMIUM_PATH to a Chromium or Chrome.";

/** The headless shell has no browser around its pages, and so takes about a third less time. */
export function findChromium({ mayBeShell = false } = {}): string | undefined {
  const { CHROMIUM_PATH, PATH = "" } = process.env;
  const names = mayBeShell ? ["chromium-headless-shell", ...NAMES] : NAMES;
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (CHROMIUM_PATH ? [CHROMIUM_PATH] : onPath).find((path) => existsSync(path));
}
