ALTER TABLE "mcp_servers" ADD COLUMN "connector" json;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "oauth" json;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "client_secret" text;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "sign_in" text DEFAULT 'needed' NOT NULL;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "token_id" uuid;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "token_expires_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "refresh" text;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "refresh_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "refreshing_until" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "pending" text;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "pending_digest" text;