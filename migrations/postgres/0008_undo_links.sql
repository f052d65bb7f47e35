ALTER TABLE "changes" DROP COLUMN "inverse_digest";--> statement-breakpoint
UPDATE "changes" AS "undo" SET "undoes" = "undone"."id"
FROM "changes" AS "undone"
WHERE "undone"."tenant_id" = "undo"."tenant_id" AND "undone"."undone_by" = "undo"."id";--> statement-breakpoint
-- A change whose undo was itself undone stands again.
UPDATE "changes" AS "undone" SET "undone_by" = NULL
FROM "changes" AS "undo", "changes" AS "redo"
WHERE "undo"."tenant_id" = "undone"."tenant_id" AND "undo"."id" = "undone"."undone_by"
	AND "redo"."tenant_id" = "undo"."tenant_id" AND "redo"."id" = "undo"."undone_by" AND "redo"."undone_by" IS NULL;
