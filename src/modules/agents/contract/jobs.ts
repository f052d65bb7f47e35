import type { KnownNames, NewPackage, PackageOutcome } from "./packages.ts";

interface PackageJobs {
  readPackage(given: NewPackage, known: KnownNames): Promise<PackageOutcome>;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs extends PackageJobs {}
}
