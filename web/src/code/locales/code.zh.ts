import type { Chinese } from "../../lib/i18n.ts";
import type en from "./code.en.ts";

export default {
  command_python: "在沙箱中运行 Python",
  command_js: "在沙箱中运行 JavaScript",
  command_sh: "在沙箱中运行 Shell 命令",
  output: "输出",
  errorOutput: "错误输出",
  noOutput: "没有任何输出。",
  outputCut: "输出较长，仅显示其中一部分。",
} satisfies Chinese<typeof en>;
