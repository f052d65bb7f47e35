import type { Provider } from "../../../../src/shared/provider.ts";
import { refreshMe } from "../../lib/api.ts";

/** `custom` is named in the reader's language. */
export const PROVIDER_NAMES: Record<Exclude<Provider, "custom">, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  openrouter: "OpenRouter",
  qwen: "Qwen (DashScope)",
};

export async function changeProvider(request: Promise<unknown>): Promise<void> {
  await request;
  await refreshMe();
}
