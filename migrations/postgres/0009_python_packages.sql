CREATE TABLE "python_environments" (
	"tenant_id" uuid PRIMARY KEY NOT NULL,
	"version" uuid NOT NULL,
	"packages" jsonb NOT NULL
);
