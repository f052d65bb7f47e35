/** `2026-03-01 14:05:09`, in the user's time zone. Swedish is the locale that writes it this way. */
export const localTime = (timestamp: string): string => new Date(timestamp).toLocaleString("sv");

export const duration = (ms: number): string => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);
