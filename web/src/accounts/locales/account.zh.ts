import type { Chinese } from "../../lib/i18n.ts";
import type en from "./account.en.ts";

export default {
  profile: "个人资料",
  profileText: "你的姓名和登录信息。",
  setPasswordText: "设置邮箱和密码后，无需链接即可登录。",
  currentPassword: "当前密码",
  preferences: "偏好设置",
  preferencesText: "保存在此浏览器中。",
  language: "语言",
  time: "时间",
  timeText: "用于你通过 API、MCP 或触发器发起的运行。浏览器和终端使用各自的时区。",
  timezone: "时区",
  theme: "主题",
  theme_system: "跟随系统",
  theme_light: "浅色",
  theme_dark: "深色",
  thisBrowser: "此浏览器",
  signOut: "退出登录",
  signOutText: "退出登录会同时清除此浏览器保存的对话列表。",
  signOutNeedsLink: "你尚未设置密码，再次登录需要新的链接。",
  ifYouHaveOne: "仅在已设置密码时填写。",
  keepPasswordHint: "至少 {{min}} 个字符。设置新密码会让其他设备退出登录。留空则不更改。",
  currentPasswordHint: "更改邮箱或密码时需要填写。",
  event_password_reset_issued: "已生成重置链接",
  account: "账户",
} satisfies Chinese<typeof en>;
