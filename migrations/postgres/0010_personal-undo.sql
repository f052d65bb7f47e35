ALTER TABLE "board_revisions" ADD COLUMN "pushed" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "board_revisions" ADD COLUMN "undoes" integer;--> statement-breakpoint
ALTER TABLE "board_revisions" ADD COLUMN "redoes" integer;--> statement-breakpoint
-- Only an undo had an undo_to other than the revision before it. It took back the change that followed that revision's undo_to.
UPDATE "board_revisions" AS "undo" SET "undoes" = "previous"."undo_to" + 1
FROM "board_revisions" AS "previous"
WHERE ("previous"."tenant_id", "previous"."board_id", "previous"."revision") = ("undo"."tenant_id", "undo"."board_id", "undo"."revision" - 1)
  AND "undo"."undo_to" IS DISTINCT FROM "undo"."revision" - 1;--> statement-breakpoint
ALTER TABLE "board_revisions" DROP COLUMN "undo_to";