name: Services
description: Lists, registers and checks the APIs that agents can call.
version: 1.0.0
tools: [list_services, check_service, search_api_reference, prepare_registration, api_request, read_result]
route_keywords:
  - service
  - register
  - registered
  - registry
  - register netbox
  - register gitea
  - register influxdb
  - register prometheus
  - register alertmanager
  - register kubernetes
  - reachable
  - openapi
  - swagger
  - 注册
  - 注册服务
  - 注册 netbox
  - 哪些服务
  - 服务列表
  - 服务状态
