import { complain, filling, padded, trial } from "../limits/trial.ts";

export const TRIALS = [
  trial(
    "a document in the knowledge base",
    /first 2,000,000 characters/,
    async (tenant, n) => {
      const added = await tenant.ok(
        "POST",
        "/knowledge/documents?filename=a.txt",
        filling(n, (at) => `w${padded(at)} is a word.\n`),
      );
      complain(added.note);
    },
    { of: "documentChars", slow: true },
  ),
];
