import type { AiMessage, Content, Message, ToolMessage } from "../../../src/shared/messages.ts";
import type { Transcript } from "./conversation.ts";

/** One reply of the model, with the results of the calls that it made. */
export interface Step {
  message: AiMessage;
  results: ToolMessage[];
  isPartial: boolean;
}

export interface Turn {
  id: string;
  question?: Message;
  steps: Step[];
}

/** An image is named and never loaded. */
export const plainText = (content: Content): string =>
  typeof content === "string"
    ? content
    : content
        .filter(({ type }) => type !== "file")
        .map((block) => ("text" in block ? block.text : "[image]"))
        .join("\n");

export type FileBlock = Extract<Exclude<Content, string>[number], { type: "file" }>;

export const filesIn = (content: Content): FileBlock[] =>
  typeof content === "string" ? [] : content.filter((block) => block.type === "file");

/** The id of the turn in which the messages begin that no summary stands for. */
export function turnAfterSummary({ messages, summary }: Transcript, turns: Turn[]): string | undefined {
  const last = summary ? messages.findIndex(({ id }) => id === summary.last_message_id) : -1;
  if (last === -1) return undefined;
  return messages.slice(0, last + 2).findLast(({ type }) => type === "human")?.id ?? turns[0]?.id;
}

export function turnsOf({ messages, partial }: Transcript): Turn[] {
  const turns: Turn[] = [];
  for (const message of partial ? [...messages, partial] : messages) {
    const steps = turns.at(-1)?.steps;
    if (message.type === "human") turns.push({ id: message.id, question: message, steps: [] });
    else if (message.type === "tool") steps?.at(-1)?.results.push(message);
    else if (message.type === "ai") {
      const step: Step = { message, results: [], isPartial: message === partial };
      if (steps) steps.push(step);
      else turns.push({ id: message.id, steps: [step] });
    }
  }
  return turns;
}
