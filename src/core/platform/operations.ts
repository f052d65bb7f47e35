import { mapValues } from "es-toolkit";

/** Functions that take an object's store first, as a caller outside the object sees them. */
export type OperationsOf<Store, Operations> = {
  [Name in keyof Operations]: Operations[Name] extends (store: Store, ...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** Gives a method for each operation, which asks the object to perform it. */
export const operationsOf = <Store, Operations extends object>(
  operations: Operations,
  object: { perform(name: keyof Operations, args: unknown[]): Promise<unknown> },
): OperationsOf<Store, Operations> =>
  mapValues(
    operations,
    (_operation, name) =>
      (...args: unknown[]) =>
        object.perform(name, args),
  ) as OperationsOf<Store, Operations>;
