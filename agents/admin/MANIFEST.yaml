name: Admin
description: Answers questions on this team's runs, errors, usage and members.
version: 1.0.0
tools: [list_runs, list_errors, read_audit_log, get_usage, list_members]
route_keywords:
  - usage
  - credits
  - credit usage
  - token usage
  - spent
  - spending
  - team members
  - the members
  - recent runs
  - failed runs
  - audit log
  - the audit log
  - who approved
  - 用量
  - 积分
  - 额度
  - 成员
  - 运行记录
  - 审计日志
