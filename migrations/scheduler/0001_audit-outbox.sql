CREATE TABLE `outbox` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`tenantId` text NOT NULL,
	`record` text NOT NULL
);
