ALTER TABLE "data_schemas" ADD COLUMN "outdated" boolean DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE "data_schemas" SET "outdated" = true WHERE "name" = 'netops';
