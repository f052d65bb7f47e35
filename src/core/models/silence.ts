import { ModelFailure } from "./failures.ts";

/** The longest that a call may take, even if the provider keeps sending keep-alives. */
const MAX_CALL_MS = 60 * 60_000;

interface SilenceWatch {
  signal: AbortSignal;
  heard(): void;
  /** Also aborts the request, in case the provider is still sending. */
  stop(): void;
}

export function watchForSilence(silenceMs: number): SilenceWatch {
  const controller = new AbortController();
  const startedAt = Date.now();
  let heardAt = startedAt;
  const giveUp = (what: string): void => controller.abort(new ModelFailure("model_timeout", what));
  const check = (): void => {
    const quietMs = Date.now() - heardAt;
    if (quietMs >= silenceMs)
      giveUp(`The model provider timed out: it sent nothing for ${silenceMs / 1000} s.`);
    else if (heardAt - startedAt > MAX_CALL_MS) giveUp("The model call timed out after an hour.");
    else timer = setTimeout(check, silenceMs - quietMs);
  };
  let timer = setTimeout(check, silenceMs);
  return {
    signal: controller.signal,
    heard: () => {
      heardAt = Date.now();
    },
    stop: () => {
      clearTimeout(timer);
      controller.abort();
    },
  };
}
