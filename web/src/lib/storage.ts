// Browsers may refuse storage or run out of it, and the app has to work all the same.

export function readStored(key: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** Stores a value, or removes the key when there is none. */
export function writeStored(key: string, value: object | undefined): void {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch (error) {
    console.warn(`${key} could not be stored.`, error);
  }
}
