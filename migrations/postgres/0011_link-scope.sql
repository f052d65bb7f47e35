ALTER TABLE "board_links" ADD COLUMN "time_range" json;--> statement-breakpoint
ALTER TABLE "board_links" ADD COLUMN "filters" json DEFAULT '{}'::json NOT NULL;