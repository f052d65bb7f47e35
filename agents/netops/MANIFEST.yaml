name: NetOps
description: Answers questions about network devices and the links between them.
version: 1.0.0
tools: [execute_sql, list_tables, read_result, drop_table]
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
  - topology
  - neighbor
  - neighbour
  - bgp
  - ospf
  - vlan
  - lldp
  - cisco
  - juniper
  - junos
  - 设备
  - 路由器
  - 交换机
  - 防火墙
  - 接口
  - 端口
  - 网络
  - 拓扑
  - 邻居
  - 链路
