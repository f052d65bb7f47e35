import { CliError } from "../failure.ts";
import { oneLine } from "./plain-text.ts";
import { keyboard } from "./prompt.ts";

// Callers must check that `keyboard()` exists first. The prompt library is loaded late, to keep commands quick to
// start.

const CHOICES_ON_SCREEN = 12;

const dialog = (message: string) => ({
  message: oneLine(message),
  input: keyboard(),
  output: process.stderr,
});

function answerOf(answer: string | symbol | undefined): string {
  if (typeof answer === "symbol") throw new CliError("cancelled", "Nothing was changed.");
  return answer?.trim() ?? "";
}

export async function askSecret(message: string): Promise<string> {
  const { password } = await import("@clack/prompts");
  return answerOf(await password(dialog(message)));
}

export async function askText(message: string): Promise<string> {
  const { text } = await import("@clack/prompts");
  return answerOf(await text(dialog(message)));
}

/** Typing narrows the list. The answer is empty if nothing was left of it. */
export async function askChoice(message: string, choices: string[]): Promise<string> {
  const { autocomplete } = await import("@clack/prompts");
  const options = choices.map((value) => ({ value, label: oneLine(value) }));
  return answerOf(await autocomplete({ ...dialog(message), options, maxItems: CHOICES_ON_SCREEN }));
}

/** Asks before a change. With no terminal to ask at, it fails with `refusal` and suggests `--yes`. */
export async function confirm(question: string, refusal: string): Promise<void> {
  if (!keyboard()) throw new CliError("usage", refusal, "Add --yes to do so.");
  if (!/^y(es)?$/i.test(await askText(`${question} (y/N)`)))
    throw new CliError("cancelled", "Nothing was changed.");
}
