/** How long the browser has to start saving a file before its object URL is revoked. */
const DOWNLOAD_START_MS = 60_000;

export function saveFile(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
