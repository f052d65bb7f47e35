ALTER TABLE "board_links" ADD COLUMN "columns" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "board_links" ADD COLUMN "removed" jsonb DEFAULT '[]'::jsonb NOT NULL;