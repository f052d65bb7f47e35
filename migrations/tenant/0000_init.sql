CREATE TABLE `assistant_versions` (
	`id` text NOT NULL,
	`version` integer NOT NULL,
	`assistant` text NOT NULL,
	PRIMARY KEY(`id`, `version`)
);
--> statement-breakpoint
CREATE TABLE `assistants` (
	`id` text PRIMARY KEY NOT NULL,
	`userId` text NOT NULL,
	`version` integer NOT NULL,
	`createdAt` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `counters` (
	`name` text PRIMARY KEY NOT NULL,
	`period` text NOT NULL,
	`used` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `credentials` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`hash` text NOT NULL,
	`userId` text NOT NULL,
	`role` text NOT NULL,
	`name` text NOT NULL,
	`createdAt` text NOT NULL,
	`expiresAt` text,
	`madeBy` text,
	`monthlyCap` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `credentials_hash_unique` ON `credentials` (`hash`);--> statement-breakpoint
CREATE TABLE `deliveries` (
	`incarnation` text PRIMARY KEY NOT NULL,
	`through` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `grants` (
	`id` text PRIMARY KEY NOT NULL,
	`micros` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `holds` (
	`id` text PRIMARY KEY NOT NULL,
	`micros` integer NOT NULL,
	`userId` text,
	`keyId` text,
	`runId` text,
	`attempt` integer NOT NULL,
	`expiresAt` integer NOT NULL,
	`ifLost` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`role` text NOT NULL,
	`email` text,
	`invitedBy` text NOT NULL,
	`expiresAt` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `invitations_hash_unique` ON `invitations` (`hash`);--> statement-breakpoint
CREATE TABLE `members` (
	`userId` text PRIMARY KEY NOT NULL,
	`role` text NOT NULL,
	`name` text,
	`email` text,
	`activeAgent` text,
	`monthlyCap` integer,
	`joinedAt` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`refusal` text,
	`record` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `packages` (
	`name` text PRIMARY KEY NOT NULL,
	`summary` text NOT NULL,
	`adds` text NOT NULL,
	`files` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `profile` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`createdAt` text NOT NULL,
	`suspended` integer DEFAULT false NOT NULL,
	`closing` integer DEFAULT false NOT NULL,
	`privateNetwork` integer DEFAULT false NOT NULL,
	`operatorHeld` integer DEFAULT false NOT NULL,
	`notifies` integer DEFAULT false NOT NULL,
	`balance` integer DEFAULT 0 NOT NULL,
	`limits` text NOT NULL,
	`settings` text NOT NULL,
	`overruledFlag` text,
	`provider` text,
	`chain` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `remote_skills` (
	`name` text PRIMARY KEY NOT NULL,
	`skill` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `threads` (
	`id` text PRIMARY KEY NOT NULL,
	`incarnation` text NOT NULL,
	`userId` text NOT NULL,
	`temporary` integer NOT NULL,
	`shared` integer DEFAULT false NOT NULL,
	`status` text NOT NULL,
	`createdAt` text NOT NULL,
	`updatedAt` text NOT NULL,
	`stateUpdatedAt` text NOT NULL,
	`autoTitle` text,
	`reviewId` text,
	`reviewExpiresAt` text,
	`metadata` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `threads_by_creation` ON `threads` (`userId`,`createdAt`,`id`);--> statement-breakpoint
CREATE INDEX `threads_by_update` ON `threads` (`userId`,`updatedAt`,`id`);--> statement-breakpoint
CREATE INDEX `threads_by_status` ON `threads` (`status`);--> statement-breakpoint
CREATE INDEX `threads_by_review` ON `threads` (`reviewExpiresAt`);--> statement-breakpoint
CREATE INDEX `threads_by_sharing` ON `threads` (`shared`);