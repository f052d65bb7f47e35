ALTER TABLE "board_links" ADD COLUMN "outdated" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "board_revisions" ADD COLUMN "outdated" boolean DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE "board_links" SET "outdated" = true;--> statement-breakpoint
UPDATE "board_revisions" SET "outdated" = true;
