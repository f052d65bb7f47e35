CREATE TABLE "audit_outbox" (
	"tenant_id" uuid NOT NULL,
	"event_id" uuid NOT NULL,
	CONSTRAINT "audit_outbox_tenant_id_event_id_pk" PRIMARY KEY("tenant_id","event_id")
);
