import type { Jobs } from "../../shared/jobs.ts";

/** What a module knows of the tables in a data schema that it fills. */
export interface SchemaRules {
  schema: string;
  /** Text columns with such a name compare as hostnames do. */
  hostnameColumns?: RegExp;
  /** By table, what the headers of an imported file are renamed to. */
  headers?: Record<string, (written: string[]) => string[]>;
}

/** All that a module gives the data worker. */
export interface SandboxModule {
  jobs(registered: SandboxModule[]): Partial<Jobs>;
  schemaRules?: SchemaRules;
  /** The texts in a kind of file that this module can read, to be searched for secrets. Nothing for other kinds. */
  textsIn?(bytes: Uint8Array, mediaType: string): Promise<string[]> | undefined;
}
