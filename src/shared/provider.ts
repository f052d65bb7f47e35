import { z } from "zod";

export const Provider = z.enum(["qwen", "openai", "anthropic", "openrouter", "custom"]);
export type Provider = z.infer<typeof Provider>;

/** A credential that can stand in a header. */
export const Secret = z
  .string()
  .trim()
  .min(1)
  .max(4000)
  .regex(/^[\x20-\x7e]*$/, "Expected plain ASCII on one line");

/** An address that an admin gives. It is stored and shown, so it may hold no credential. */
export const BaseUrl = z
  .url({ protocol: /^https?$/, error: "Expected an http(s):// URL", abort: true })
  .max(1000)
  .refine((url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url), "Leave out any user name, password, query or fragment")
  .transform((url) => new URL(url).href.replace(/\/+$/, ""));

export const WorkspaceId = z
  .string()
  .trim()
  .regex(/^[\w-]{1,100}$/, "Expected an id such as wrkspc_01AbC");

/** How the model did when it was asked to call a tool. */
export interface ModelTrial {
  /** `untried` means that there were no credits, or that the caller may not spend them. */
  outcome: "called" | "no_call" | "failed" | "untried";
  message: string;
}

export interface ModelProbe extends ModelTrial {
  isOwnKey: boolean;
  /** Set when the context window leaves the agents little room. */
  smallWindow?: { message: string; fix: string };
}
