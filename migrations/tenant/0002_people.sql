CREATE TABLE `former_members` (
	`userId` text PRIMARY KEY NOT NULL,
	`name` text,
	`email` text,
	`emailVerified` integer DEFAULT false NOT NULL,
	`removedAt` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `members` ADD `emailVerified` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `profile` ADD `knowsFormerMembers` integer DEFAULT false NOT NULL;