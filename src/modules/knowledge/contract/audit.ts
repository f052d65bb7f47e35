export type KnowledgeEventType = "knowledge_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    knowledge: KnowledgeEventType;
  }
}
