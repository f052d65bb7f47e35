CREATE TABLE `deleted_threads` (
	`incarnation` text PRIMARY KEY NOT NULL,
	`isErased` integer DEFAULT false NOT NULL,
	`thread` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `released_items` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`ownerId` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `thread_items` (
	`threadId` text NOT NULL,
	`itemId` text NOT NULL,
	`grantorId` text NOT NULL,
	PRIMARY KEY(`threadId`, `itemId`, `grantorId`)
);
--> statement-breakpoint
CREATE INDEX `thread_items_by_item` ON `thread_items` (`itemId`);--> statement-breakpoint
CREATE TABLE `unindexed_threads` (
	`id` text PRIMARY KEY NOT NULL,
	`origin` text
);
--> statement-breakpoint
CREATE INDEX `unindexed_threads_by_origin` ON `unindexed_threads` (`origin`);--> statement-breakpoint
INSERT INTO `unindexed_threads` (`id`) SELECT `id` FROM `threads`;
