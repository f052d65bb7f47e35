name: DevOps
description: Writes shell and Python scripts for the team's own devices, from the inventory.
version: 1.0.0
tools:
  - execute_sql
  - list_tables
  - read_result
  - show_chart
  - export_script
  - execute_in_sandbox
  - list_services
  - search_api_reference
  - api_request
  - search_knowledge
  - read_document
# A request for a script also names devices. The phrases add weight, so that it does not go to NetOps.
route_keywords:
  - script
  - a script
  - write a script
  - script that
  - script to
  - script for
  - shell script
  - bash script
  - python script
  - backup script
  - bash
  - automate
  - cron
  - 脚本
  - 个脚本
  - 写脚本
  - 的脚本
  - 配置的脚本
  - 用脚本
  - 写一个脚本
  - 生成脚本
  - 备份脚本
  - 脚本备份
  - 自动化
  - 定时任务
