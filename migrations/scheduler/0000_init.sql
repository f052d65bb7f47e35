CREATE TABLE `crons` (
	`id` text PRIMARY KEY NOT NULL,
	`actor` text NOT NULL,
	`dueAt` text,
	`startingSince` integer,
	`cron` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`webhookId` text NOT NULL,
	`id` text NOT NULL,
	`type` text NOT NULL,
	`state` text NOT NULL,
	`attempts` integer NOT NULL,
	`outcome` text,
	`createdAt` text NOT NULL,
	`dueAt` text,
	`body` text NOT NULL,
	PRIMARY KEY(`webhookId`, `id`)
);
--> statement-breakpoint
CREATE INDEX `deliveries_by_due` ON `deliveries` (`dueAt`);--> statement-breakpoint
CREATE TABLE `triggers` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`actor` text NOT NULL,
	`hour` integer DEFAULT 0 NOT NULL,
	`runsThisHour` integer DEFAULT 0 NOT NULL,
	`trigger` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `triggers_hash_unique` ON `triggers` (`hash`);--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`tenantId` text NOT NULL,
	`secret` text NOT NULL,
	`webhook` text NOT NULL
);
