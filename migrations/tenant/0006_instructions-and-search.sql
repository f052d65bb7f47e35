CREATE TABLE `thread_texts` (
	`id` integer PRIMARY KEY NOT NULL,
	`threadId` text NOT NULL,
	`isTitle` integer DEFAULT false NOT NULL,
	`folded` text NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `thread_texts_by_thread` ON `thread_texts` (`threadId`,`isTitle`);--> statement-breakpoint
ALTER TABLE `profile` ADD `instructions` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `threads` ADD `textChanges` integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE `threads` ADD `textThrough` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `threads_with_new_text` ON `threads` (`id`) WHERE "threads"."textChanges" > 0;--> statement-breakpoint
CREATE VIRTUAL TABLE `thread_trigrams` USING fts5(
	`folded`, content='thread_texts', content_rowid='id', tokenize='trigram case_sensitive 1', detail=none, columnsize=0
);--> statement-breakpoint
CREATE TRIGGER `thread_texts_added` AFTER INSERT ON `thread_texts` BEGIN
	INSERT INTO `thread_trigrams` (rowid, `folded`) VALUES (new.`id`, new.`folded`);
END;--> statement-breakpoint
CREATE TRIGGER `thread_texts_dropped` AFTER DELETE ON `thread_texts` BEGIN
	INSERT INTO `thread_trigrams` (`thread_trigrams`, rowid, `folded`) VALUES ('delete', old.`id`, old.`folded`);
END;--> statement-breakpoint
-- Without this, a deleted thread's trigrams would stay in the index until a later merge.
INSERT INTO `thread_trigrams` (`thread_trigrams`, rank) VALUES ('secure-delete', 1);
