CREATE TABLE `calls` (
	`key` text PRIMARY KEY NOT NULL,
	`record` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`id` text PRIMARY KEY NOT NULL,
	`parentId` text,
	`lastMessage` integer,
	`next` text,
	`source` text NOT NULL,
	`step` integer NOT NULL,
	`runId` text,
	`agentId` text,
	`createdAt` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `events` (
	`lastSeq` integer PRIMARY KEY NOT NULL,
	`batch` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `messages` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`parent` integer,
	`id` text NOT NULL,
	`scope` text,
	`runId` text,
	`tokens` integer NOT NULL,
	`tokensThrough` integer NOT NULL,
	`bytesThrough` integer NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `messages_by_id` ON `messages` (`id`);--> statement-breakpoint
CREATE TABLE `outbox` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`record` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`status` text NOT NULL,
	`agentId` text NOT NULL,
	`assistantId` text NOT NULL,
	`actor` text NOT NULL,
	`fingerprint` text,
	`attempt` integer NOT NULL,
	`stalls` integer NOT NULL,
	`modelSteps` integer NOT NULL,
	`stop` text,
	`firstEvent` integer NOT NULL,
	`headBefore` text,
	`headAfter` text,
	`failure` text,
	`createdAt` text NOT NULL,
	`updatedAt` text NOT NULL,
	`options` text NOT NULL,
	`opening` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`);--> statement-breakpoint
CREATE TABLE `state` (
	`id` integer PRIMARY KEY NOT NULL,
	`address` text NOT NULL,
	`binding` text,
	`title` text,
	`head` text,
	`failure` text,
	`expiresAt` integer,
	`updatedAt` text NOT NULL,
	`pause` text
);
