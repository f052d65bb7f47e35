/** A fault in a template or in the text it was given, worded for whoever wrote the template. */
export class TemplateError extends Error {}

/** Runs `work`, and prefixes any `TemplateError` with `place`. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof TemplateError) error.message = `${place}: ${error.message}`;
    throw error;
  }
}

export function fail(message: string): never {
  throw new TemplateError(message);
}

export function attempt<T>(work: () => T): T | TemplateError {
  try {
    return work();
  } catch (error) {
    if (error instanceof TemplateError) return error;
    throw error;
  }
}
