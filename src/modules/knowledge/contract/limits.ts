export const KNOWLEDGE_LIMITS = {
  knowledgeEntries: 5000,
  noteChars: 20_000,
} as const;
