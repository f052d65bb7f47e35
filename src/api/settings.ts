/** Every setting that the API worker reads. `docs/settings.md` explains them. */
export const WORKER_SETTINGS = [
  "SIGNALBOX_MODEL_PROVIDER",
  "SIGNALBOX_MODEL",
  "SIGNALBOX_MODEL_URL",
  "SIGNALBOX_MODEL_KEY",
  "SIGNALBOX_MODEL_CONTEXT",
  "SIGNALBOX_MODEL_TIMEOUT",
  "SIGNALBOX_DATABASE_URL",
  "SIGNALBOX_DATABASE_HTTP_URL",
  "SIGNALBOX_OPERATOR_TOKEN",
  "SIGNALBOX_MASTER_SECRET",
] as const;

export type Settings = Partial<Record<(typeof WORKER_SETTINGS)[number], string>>;
