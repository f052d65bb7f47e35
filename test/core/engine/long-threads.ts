export const WINDOW = 8000;
export const RULE = "Whatever happens, do NOT touch db-1.";
export const NOTES = "The disk of web-3 is full.";
/** About 500 tokens. */
export const FILLER = "Here is more of the log. ".repeat(80);

/** A first turn that sets the rule, and then turns of two such texts each. */
export const history = (turns, text = FILLER) => [
  { role: "user", content: RULE },
  { role: "assistant", content: "Understood." },
  ...Array.from({ length: turns }, (_, n) => [
    { role: "user", content: `Question ${n}. ${text}` },
    { role: "assistant", content: `Answer ${n}. ${text}` },
  ]).flat(),
];

export const threadOf = (tenant, messages) =>
  tenant.newThread({ supersteps: [{ updates: [{ values: { messages }, asNode: "model" }] }] });
