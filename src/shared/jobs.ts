/** What the data worker can be asked to do. A module's contract adds its own jobs with `declare module`. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging
export interface Jobs {}
