import type { Chinese } from "../../lib/i18n.ts";
import type en from "./welcome.en.ts";

export default {
  title: "想了解些什么？",
  text: "询问团队的数据和网络，或从示例实验室开始。",
  noModelTitle: "尚未配置模型",
  noModelText: "智能体需要模型才能回答问题。直接命令无需模型，可以先在示例实验室中试试。",
  addModelText:
    "将以下内容写入服务器启动目录下的 .env 文件，然后重启。如使用其他兼容 OpenAI 的服务，请用 SIGNALBOX_MODEL_URL 代替提供商设置。",
  setPassword: "设置邮箱和密码，方便下次登录",
  askAdmin: "团队管理员可以添加模型。",
  runTheServer: "自己运行此服务器？为所有团队设置模型",
} satisfies Chinese<typeof en>;
