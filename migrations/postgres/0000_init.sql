CREATE TABLE "data_schemas" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"version" uuid NOT NULL,
	"bytes" integer NOT NULL,
	"tables" jsonb NOT NULL,
	CONSTRAINT "data_schemas_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "audit_events" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"timestamp" timestamp with time zone NOT NULL,
	"user_id" text,
	"agent_id" text,
	"thread_id" uuid,
	"run_id" uuid,
	"event_type" text NOT NULL,
	"payload" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tenants" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "usage_record" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"timestamp" timestamp with time zone NOT NULL,
	"user_id" text,
	"agent_id" text,
	"thread_id" uuid,
	"run_id" uuid,
	"provider" text NOT NULL,
	"model" text NOT NULL,
	"input_tokens" integer NOT NULL,
	"output_tokens" integer NOT NULL,
	"cached_tokens" integer NOT NULL,
	"reasoning_tokens" integer NOT NULL,
	"estimated" boolean NOT NULL,
	"outcome" text NOT NULL
);
--> statement-breakpoint
CREATE INDEX "audit_events_in_order" ON "audit_events" USING btree ("tenant_id","seq");--> statement-breakpoint
CREATE INDEX "audit_events_by_run" ON "audit_events" USING btree ("tenant_id","run_id");--> statement-breakpoint
CREATE INDEX "audit_events_by_thread" ON "audit_events" USING btree ("tenant_id","thread_id");--> statement-breakpoint
CREATE INDEX "usage_record_in_order" ON "usage_record" USING btree ("tenant_id","seq");--> statement-breakpoint
CREATE INDEX "usage_record_by_run" ON "usage_record" USING btree ("tenant_id","run_id");