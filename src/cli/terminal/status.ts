const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** Quick work shows no spinner at all. */
const QUIET_MS = 300;

/** The terminal echoes Ctrl-C as `^C`, right after the spinner. */
const ECHO_WIDTH = 2;

export const canDraw = process.stderr.isTTY && process.env.TERM !== "dumb";

/** A label that is a function is called again for each frame. */
type Label = string | (() => string);

let timer: NodeJS.Timeout | undefined;
let drawnWidth = 0;
let progress: string | undefined;
let isForProgress = false;

/** Makes room for other output. The spinner comes back with its next frame. */
export function eraseStatus(): void {
  if (drawnWidth > 0) process.stderr.write(`\r${" ".repeat(drawnWidth + ECHO_WIDTH)}\r`);
  drawnWidth = 0;
}

export function clearStatus(): void {
  clearInterval(timer);
  timer = undefined;
  isForProgress = false;
  eraseStatus();
}

/** Shows a spinner and the time taken, on a terminal only. `label` is our own text, never a model's. */
export function setStatus(label: Label): void {
  clearStatus();
  if (!canDraw) return;
  const startedAt = Date.now();
  timer = setInterval(() => {
    const elapsedMs = Date.now() - startedAt;
    if (elapsedMs < QUIET_MS) return;
    const frame = FRAMES[Math.floor(elapsedMs / FRAME_MS) % FRAMES.length];
    const seconds = elapsedMs >= 2000 ? ` ${Math.floor(elapsedMs / 1000)}s` : "";
    const text = progress ?? (typeof label === "string" ? label : label());
    const line = `${frame} ${text}…${seconds}`.slice(0, (process.stderr.columns || 80) - ECHO_WIDTH - 1);
    process.stderr.write(`\r${line.padEnd(drawnWidth)}`);
    drawnWidth = line.length;
  }, FRAME_MS).unref();
}

/** Shows `text` in place of the label of whatever work is waiting, until it is called with nothing. */
export function setProgress(text: string | undefined): void {
  progress = text;
  if (text === undefined && isForProgress) clearStatus();
  if (text === undefined || timer) return;
  setStatus(text);
  isForProgress = true;
}

/** Shows `label` while the work lasts, unless some larger work has a status already. */
export function withStatus<T>(label: Label, work: Promise<T>): Promise<T> {
  if (timer) return work;
  setStatus(label);
  return work.finally(clearStatus);
}
