import type { Jobs } from "../../shared/jobs.ts";

/** Renames the headers of a file that is imported into a table whose columns a module reads by name. */
export interface HeaderRule {
  /** `schema.table` */
  table: string;
  /** What the note about a renamed column calls the table. */
  label: string;
  rename(written: string[]): string[];
}

/** What a module knows of the tables in a data schema that it fills. */
export interface SchemaRules {
  schema: string;
  /** Text columns with such a name compare as hostnames do. */
  hostnameColumns?: RegExp;
  headers?: HeaderRule[];
}

/** All that a module gives the data worker. */
export interface SandboxModule {
  jobs(registered: SandboxModule[]): Partial<Jobs>;
  schemaRules?: SchemaRules;
  /** The texts in a kind of file that this module can read, to be searched for secrets. Nothing for other kinds. */
  textsIn?(bytes: Uint8Array, mediaType: string): Promise<string[]> | undefined;
}
