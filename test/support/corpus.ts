import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.CORPUS_DIR;
if (!folder) throw new Error("Set CORPUS_DIR to the folder that holds the corpus.");

export const corpusFiles = (kind) => readdirSync(join(folder, kind)).sort();

export const readCorpus = (kind, name) => readFileSync(join(folder, kind, name), "utf8");
