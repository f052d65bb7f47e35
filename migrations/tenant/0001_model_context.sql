CREATE TABLE `team_names` (
	`id` integer PRIMARY KEY NOT NULL,
	`names` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `members` ADD `timezone` text;--> statement-breakpoint
ALTER TABLE `profile` ADD `modelWindow` text;