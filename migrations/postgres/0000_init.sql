CREATE TABLE "boards" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"user_id" text NOT NULL,
	"sharing" text NOT NULL,
	"sample" text,
	"revision" integer NOT NULL,
	"title" text NOT NULL,
	"widgets" integer NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "boards_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "board_links" (
	"tenant_id" uuid NOT NULL,
	"board_id" uuid NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"user_id" text NOT NULL,
	"revision" integer NOT NULL,
	"document" json NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "board_links_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "board_revisions" (
	"tenant_id" uuid NOT NULL,
	"board_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"yaml" text NOT NULL,
	"document" json NOT NULL,
	"changed" jsonb NOT NULL,
	"undo_to" integer,
	"user_id" text NOT NULL,
	"run_id" uuid,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "board_revisions_tenant_id_board_id_revision_pk" PRIMARY KEY("tenant_id","board_id","revision")
);
--> statement-breakpoint
CREATE TABLE "thread_boards" (
	"tenant_id" uuid NOT NULL,
	"board_id" uuid NOT NULL,
	"thread_id" uuid NOT NULL,
	"user_id" text NOT NULL,
	CONSTRAINT "thread_boards_tenant_id_thread_id_user_id_pk" PRIMARY KEY("tenant_id","thread_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "connectors" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"id" uuid NOT NULL,
	"token_digest" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "connectors_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "data_schemas" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"version" uuid NOT NULL,
	"bytes" integer NOT NULL,
	"tables" jsonb NOT NULL,
	CONSTRAINT "data_schemas_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "files" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"user_id" text NOT NULL,
	"thread_id" uuid,
	"kind" text NOT NULL,
	"path" text NOT NULL,
	"size" integer NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "files_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "health_profiles" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"definition" jsonb NOT NULL,
	CONSTRAINT "health_profiles_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "knowledge_entries" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"source" text,
	"tags" jsonb NOT NULL,
	"chars" integer NOT NULL,
	"revision" integer NOT NULL,
	"user_id" text NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "knowledge_entries_tenant_id_id_pk" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "knowledge_sources" UNIQUE("tenant_id","source")
);
--> statement-breakpoint
CREATE TABLE "knowledge_passages" (
	"tenant_id" uuid NOT NULL,
	"entry_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"start" integer NOT NULL,
	"page" integer,
	"text" text NOT NULL,
	"terms" "tsvector" NOT NULL,
	CONSTRAINT "knowledge_passages_key" PRIMARY KEY("tenant_id","entry_id","revision","start")
);
--> statement-breakpoint
CREATE TABLE "mcp_servers" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"url" text NOT NULL,
	"description" text NOT NULL,
	"header" text,
	"secret" text,
	"agents" json NOT NULL,
	"tools" json NOT NULL,
	"revision" uuid NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "mcp_servers_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "network_captures" (
	"tenant_id" uuid NOT NULL,
	"snapshot_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"source" text NOT NULL,
	"collected_at" timestamp with time zone NOT NULL,
	"device" text NOT NULL,
	"platform" text NOT NULL,
	"command" text NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"reason" text,
	"text" text NOT NULL,
	"parsed" jsonb,
	CONSTRAINT "network_captures_key" PRIMARY KEY("tenant_id","snapshot_id","position")
);
--> statement-breakpoint
CREATE TABLE "network_fingerprint_keys" (
	"tenant_id" uuid PRIMARY KEY NOT NULL,
	"key" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "network_snapshots" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"label" text NOT NULL,
	"source" text NOT NULL,
	"collected_at" timestamp with time zone NOT NULL,
	"devices" integer NOT NULL,
	"outputs" integer NOT NULL,
	CONSTRAINT "network_snapshots_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "parsers" (
	"tenant_id" uuid NOT NULL,
	"id" text NOT NULL,
	"origin" text NOT NULL,
	"name" text NOT NULL,
	"platform" text NOT NULL,
	"command" text NOT NULL,
	"hostname" text NOT NULL,
	"templates" jsonb NOT NULL,
	"bytes" integer NOT NULL,
	"position" integer NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "parsers_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "changes" (
	"tenant_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"timestamp" timestamp with time zone NOT NULL,
	"service" text NOT NULL,
	"service_url" text NOT NULL,
	"connector_id" uuid,
	"method" text NOT NULL,
	"url" text NOT NULL,
	"status" text NOT NULL,
	"http_status" integer,
	"requested_by" text NOT NULL,
	"approved_by" text NOT NULL,
	"thread_id" uuid,
	"run_id" uuid,
	"read_back" boolean NOT NULL,
	"content" json NOT NULL,
	"inverse" json,
	"inverse_digest" text,
	"undone_by" uuid,
	CONSTRAINT "changes_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "sample_devices" (
	"tenant_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"fields" json NOT NULL,
	CONSTRAINT "sample_devices_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
CREATE TABLE "services" (
	"tenant_id" uuid NOT NULL,
	"name" text NOT NULL,
	"revision" uuid NOT NULL,
	"url" text NOT NULL,
	"connector" jsonb,
	"auth" jsonb NOT NULL,
	"secret" text,
	"preset" text,
	"readonly" boolean NOT NULL,
	"read_paths" jsonb NOT NULL,
	"token_cannot_write" boolean NOT NULL,
	"spec_path" text,
	"description" jsonb,
	"sample" boolean NOT NULL,
	CONSTRAINT "services_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
CREATE TABLE "store_items" (
	"tenant_id" uuid NOT NULL,
	"namespace" text NOT NULL,
	"key" text NOT NULL,
	"value" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "store_items_tenant_id_namespace_key_pk" PRIMARY KEY("tenant_id","namespace","key")
);
--> statement-breakpoint
CREATE TABLE "widget_builds" (
	"tenant_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"manifest" json NOT NULL,
	"code" text NOT NULL,
	"words" text NOT NULL,
	"widget_id" text NOT NULL,
	"user_id" text NOT NULL,
	CONSTRAINT "widget_builds_widget_id_version_pk" PRIMARY KEY("widget_id","version")
);
--> statement-breakpoint
CREATE TABLE "widget_drafts" (
	"id" text PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"files" json NOT NULL,
	"problems" json NOT NULL,
	"is_checked" boolean NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "widget_releases" (
	"tenant_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"manifest" json NOT NULL,
	"code" text NOT NULL,
	"words" text NOT NULL,
	"widget_id" text NOT NULL,
	"listed_at" timestamp with time zone,
	"taken_down_at" timestamp with time zone,
	CONSTRAINT "widget_releases_widget_id_version_pk" PRIMARY KEY("widget_id","version")
);
--> statement-breakpoint
CREATE TABLE "user_accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"password" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"key" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"resets_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "user_sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"token" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	CONSTRAINT "user_sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "user_tenants" (
	"user_id" text NOT NULL,
	"tenant_id" uuid NOT NULL,
	"last_used_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "user_tenants_user_id_tenant_id_pk" PRIMARY KEY("user_id","tenant_id")
);
--> statement-breakpoint
CREATE TABLE "user_verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "audit_events" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"timestamp" timestamp (3) with time zone NOT NULL,
	"user_id" text,
	"agent_id" text,
	"thread_id" uuid,
	"run_id" uuid,
	"event_type" text NOT NULL,
	"payload" jsonb NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "credit_grants" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"timestamp" timestamp (3) with time zone NOT NULL,
	"amount" numeric(24, 6) NOT NULL,
	"reason" text
);
--> statement-breakpoint
CREATE TABLE "service_settings" (
	"name" text PRIMARY KEY NOT NULL,
	"setting" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tenants" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "usage_record" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"timestamp" timestamp (3) with time zone NOT NULL,
	"user_id" text,
	"agent_id" text,
	"thread_id" uuid,
	"run_id" uuid,
	"key_id" text,
	"provider" text NOT NULL,
	"model" text NOT NULL,
	"input_tokens" integer NOT NULL,
	"output_tokens" integer NOT NULL,
	"cached_tokens" integer NOT NULL,
	"reasoning_tokens" integer NOT NULL,
	"estimated" boolean NOT NULL,
	"outcome" text NOT NULL,
	"byok" boolean NOT NULL,
	"cost_usd" numeric(24, 12) NOT NULL,
	"credits" numeric(24, 6) NOT NULL,
	"loss_credits" numeric(24, 6) NOT NULL
);
--> statement-breakpoint
ALTER TABLE "board_links" ADD CONSTRAINT "board_links_board" FOREIGN KEY ("tenant_id","board_id") REFERENCES "public"."boards"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "board_revisions" ADD CONSTRAINT "board_revisions_board" FOREIGN KEY ("tenant_id","board_id") REFERENCES "public"."boards"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "thread_boards" ADD CONSTRAINT "thread_boards_board" FOREIGN KEY ("tenant_id","board_id") REFERENCES "public"."boards"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_passages" ADD CONSTRAINT "knowledge_passages_entry" FOREIGN KEY ("tenant_id","entry_id") REFERENCES "public"."knowledge_entries"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "network_captures" ADD CONSTRAINT "network_captures_snapshot" FOREIGN KEY ("tenant_id","snapshot_id") REFERENCES "public"."network_snapshots"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "widget_builds" ADD CONSTRAINT "widget_builds_widget_id_widget_drafts_id_fk" FOREIGN KEY ("widget_id") REFERENCES "public"."widget_drafts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_accounts" ADD CONSTRAINT "user_accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_sessions" ADD CONSTRAINT "user_sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_tenants" ADD CONSTRAINT "user_tenants_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "board_links_by_board" ON "board_links" USING btree ("tenant_id","board_id");--> statement-breakpoint
CREATE INDEX "files_by_user" ON "files" USING btree ("tenant_id","user_id","id");--> statement-breakpoint
CREATE INDEX "knowledge_passages_by_term" ON "knowledge_passages" USING gin ("terms");--> statement-breakpoint
CREATE INDEX "network_captures_by_command" ON "network_captures" USING btree ("tenant_id","source","command");--> statement-breakpoint
CREATE INDEX "widget_builds_by_owner" ON "widget_builds" USING btree ("tenant_id","user_id");--> statement-breakpoint
CREATE INDEX "widget_drafts_by_owner" ON "widget_drafts" USING btree ("tenant_id","user_id");--> statement-breakpoint
CREATE INDEX "widget_releases_by_tenant" ON "widget_releases" USING btree ("tenant_id");--> statement-breakpoint
CREATE INDEX "user_accounts_by_user" ON "user_accounts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "user_verifications_by_identifier" ON "user_verifications" USING btree ("identifier");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_events_in_order" ON "audit_events" USING btree ("tenant_id","seq");--> statement-breakpoint
CREATE INDEX "audit_events_by_run" ON "audit_events" USING btree ("tenant_id","run_id");--> statement-breakpoint
CREATE INDEX "audit_events_by_thread" ON "audit_events" USING btree ("tenant_id","thread_id");--> statement-breakpoint
CREATE INDEX "credit_grants_in_order" ON "credit_grants" USING btree ("tenant_id","seq");--> statement-breakpoint
CREATE INDEX "usage_record_in_order" ON "usage_record" USING btree ("tenant_id","seq");--> statement-breakpoint
CREATE INDEX "usage_record_by_run" ON "usage_record" USING btree ("tenant_id","run_id");--> statement-breakpoint
CREATE INDEX "usage_record_by_thread" ON "usage_record" USING btree ("tenant_id","thread_id");