import { type DrizzleSqliteDODatabase, drizzle } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";

export type ObjectDatabase = DrizzleSqliteDODatabase;
export type Migrations = Parameters<typeof migrate>[1];

export const objectDatabase = (storage: DurableObjectStorage): ObjectDatabase => drizzle(storage);

export const migrateObject = (db: ObjectDatabase, migrations: Migrations): Promise<void> =>
  migrate(db, migrations);
