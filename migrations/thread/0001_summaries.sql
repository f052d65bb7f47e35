ALTER TABLE `messages` ADD `stub` text;--> statement-breakpoint
ALTER TABLE `messages` ADD `summaryDue` integer;--> statement-breakpoint
ALTER TABLE `messages` ADD `summary` text;