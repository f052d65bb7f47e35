name: Command Learner
description: Writes a parser for device output that has none.
version: 1.0.0
tools: [list_unparsed, read_samples, test_template, save_parser, list_tables, execute_sql, read_result]
# Such a request also names a command or a device. The phrases add weight, so that it does not go to NetOps.
route_keywords:
  - parser
  - a parser
  - parser for
  - write a parser
  - textfsm
  - textfsm template
  - learn to parse
  - learn the command
  - unparsed
  - 解析器
  - 个解析器
  - 解析模板
  - 学习命令
  - 学会解析
