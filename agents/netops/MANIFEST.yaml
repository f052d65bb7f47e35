name: NetOps
description: Imports device output and NetBox inventory; answers on devices, links and what changed.
version: 1.0.0
tools:
  - execute_sql
  - list_tables
  - read_result
  - drop_table
  - import_device_output
  - sync_netbox
  - network_changes
  - list_snapshots
  - run_show_command
  - list_services
  - search_api_reference
  - api_request
  - search_knowledge
  - read_document
skills: [profile-data]
route_keywords:
  - device
  - router
  - switch
  - firewall
  - interface
  - network
  - link
  - port
  - ip address
  - inventory
  - bgp
  - bgp neighbor
  - bgp neighbour
  - bgp邻居
  - bgp 邻居
  - ospf
  - vlan
  - lldp
  - cisco
  - juniper
  - junos
  - snapshot
  - running-config
  - 快照
  - 设备
  - 路由器
  - 交换机
  - 防火墙
  - 接口
  - 端口
  - 网络
  - 链路
