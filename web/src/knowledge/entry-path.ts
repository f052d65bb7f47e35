export const entryPath = (entryId: string): string => `/memory?entry=${encodeURIComponent(entryId)}`;
