import type { Chinese } from "../../lib/i18n.ts";
import type en from "./summary.en.ts";

export default {
  working: "正在总结较早的消息…",
  complete_other: "已总结 {{count}} 条较早的消息",
  partial: "摘要缺少部分较早的对话",
  failed: "较早的对话已缺失：未能生成摘要",
  failedNotice: "未能生成摘要，模型看不到较早的对话。稍后会再次尝试。",
  title: "摘要",
  about: "模型看到的是以下内容，而不是较早的消息。",
  notes: "要点",
  notesHint: "由模型撰写",
  words: "用户的原话",
  shortenedBadge: "有删节",
  shortened: "有 {{count}} 条未能完整保留。若有规则不在其中，请再说一次。",
  changes: "变更",
  handles: "结果和文件",
  leftOut: "另有 {{count}} 项较早的未列出",
} satisfies Chinese<typeof en>;
