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
  /** Extracts a file's texts, to be searched for secrets. Undefined if the module cannot read this type. */
  textsIn?(bytes: Uint8Array, mediaType: string): Promise<string[]> | undefined;
}
