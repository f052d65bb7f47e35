name: Config
description: Sets up the workspace - services, data imports, new skills - and checks its health.
version: 1.0.0
tools:
  - check_health
  - list_services
  - check_service
  - prepare_registration
  - list_tables
  - import_table
  - import_document
  - read_file
skills: [write-skill]
route_keywords:
  - set up
  - workspace
  - workspace health
  - doctor
  - skill
  - a skill
  - into a skill
  - write a skill
  - import this file
  - 工作区
  - 技能
  - 生成技能
  - 个技能
  - 导入文件
