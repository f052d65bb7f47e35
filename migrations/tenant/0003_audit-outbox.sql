CREATE TABLE `staged_events` (
	`id` text PRIMARY KEY NOT NULL,
	`stagedAt` integer NOT NULL,
	`record` text
);
