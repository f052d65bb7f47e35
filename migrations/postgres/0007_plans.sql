CREATE TABLE "plan_writes" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"plan_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"status" text NOT NULL,
	"reason" text,
	"review" json NOT NULL,
	"search" text NOT NULL,
	"basis" json NOT NULL,
	"source" json,
	"sealed_source" text,
	"reply" json,
	CONSTRAINT "plan_writes_tenant_id_id_pk" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "plan_writes_in_order" UNIQUE("tenant_id","plan_id","number")
);
--> statement-breakpoint
CREATE TABLE "plans" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"timestamp" timestamp with time zone NOT NULL,
	"title" text NOT NULL,
	"status" text NOT NULL,
	"reason" text,
	"stop_asked" boolean DEFAULT false NOT NULL,
	"requested_by" text NOT NULL,
	"approved_by" text,
	"thread_id" uuid,
	"summary" json NOT NULL,
	"undoes" uuid,
	"last_undo" jsonb,
	CONSTRAINT "plans_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "target" text;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "reason" text;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "plan_id" uuid;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "undoes" uuid;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "undone_maybe_by" uuid;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "last_undo" jsonb;--> statement-breakpoint
ALTER TABLE "plan_writes" ADD CONSTRAINT "plan_writes_plan" FOREIGN KEY ("tenant_id","plan_id") REFERENCES "public"."plans"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "changes_by_plan" ON "changes" USING btree ("tenant_id","plan_id");