// What the three guests share: taking a job, keeping it within its limits, and giving back what it made.

import { type CodeFile, type Job, MAX_CODE_FILES, pack, STOPPED, unpack } from "../contract/code.ts";
import { CODE_LIMITS } from "../contract/limits.ts";

/** What an empty file or folder counts for against the disk limit. */
export const ENTRY_BYTES = 4096;

export const NO_NETWORK = "The sandbox has no network. Use api_request, and pass its result_id in inputs.";

/** A counter in the metered wasm that each step lowers. The wasm traps when it is below zero. */
export interface Fuel {
  value: bigint;
}

export type Budget = ReturnType<typeof createBudget>;

function createBudget() {
  const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  const printed = { stdout: "", stderr: "" };
  const left = { output: CODE_LIMITS.codeOutputBytes as number, disk: CODE_LIMITS.codeFileBytes as number };
  let fuel: Fuel = { value: 0n };
  let stoppedFor: string | undefined;

  /** Guest code could catch this error, so its fuel is emptied too, which makes its next step trap. */
  function stop(reason: string): never {
    stoppedFor ??= reason;
    fuel.value = -1n;
    throw new Error(reason);
  }

  function spend(what: keyof typeof left, bytes: number): void {
    left[what] -= bytes;
    if (left[what] < 0) stop(STOPPED[what]);
  }

  return {
    printed,
    stop,
    spend,
    fill(counter: Fuel, amount: bigint): void {
      fuel = counter;
      fuel.value = amount;
    },
    /** Charges for work done on the guest's behalf, outside the wasm. */
    burn(amount: number): void {
      fuel.value -= BigInt(Math.ceil(amount));
    },
    print(stream: keyof typeof printed, bytes: Uint8Array): void {
      printed[stream] += decoders[stream].decode(bytes.subarray(0, Math.max(left.output, 0)), {
        stream: true,
      });
      spend("output", bytes.length);
    },
    limitReached: (): string | undefined => stoppedFor ?? (fuel.value < 0n ? STOPPED.time : undefined),
  };
}

interface Ending {
  failure: string | undefined;
  /** Everything in the work folder, by its path there. */
  files: CodeFile[];
  needs?: string[];
}

const isSame = (a: CodeFile, b: CodeFile): boolean =>
  a.name === b.name && a.bytes.length === b.bytes.length && a.bytes.every((byte, at) => byte === b.bytes[at]);

function explainCrash(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /call stack/i.test(message) ? STOPPED.stack : `The interpreter stopped: ${message}`;
}

export function defineGuest(run: (job: Job, budget: Budget) => Promise<Ending>): ExportedHandler {
  return {
    async fetch(request) {
      const job = await unpack<Job>(request);
      const budget = createBudget();
      const ending: Ending = await run(job, budget).catch((error) => ({
        failure: explainCrash(error),
        files: [],
      }));
      const written = ending.files.filter((file) => !job.files.some((input) => isSame(input, file)));
      const tooMany =
        written.length > MAX_CODE_FILES
          ? `The code wrote ${written.length} files, and at most ${MAX_CODE_FILES} can come back. Put the rest in /tmp.`
          : undefined;
      const failure = budget.limitReached() ?? ending.failure ?? tooMany;
      // A failed run's files may be half written.
      return new Response(
        pack({ failure, needs: ending.needs, ...budget.printed, files: failure ? [] : written }),
      );
    },
  };
}
