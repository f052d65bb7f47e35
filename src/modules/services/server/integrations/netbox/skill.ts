export const skill = {
  tools: ["propose_plan", "compare_results"],
  description:
    "Read and change NetBox: devices, interfaces, addresses and prefixes, and compare them with the team's inventory",
  instructions: `Use api_request. The main lists are /api/dcim/devices/, /api/dcim/interfaces/, /api/dcim/sites/, /api/dcim/cables/, /api/ipam/ip-addresses/, /api/ipam/prefixes/ and /api/ipam/vlans/. Add ID/ for one whole object.

A list shows its main columns. The result_id has every field, such as site.slug, status.value, primary_ip.address and custom_fields.NAME. total is the count even if the list is cut, so page_size 1 answers "how many". Use page_size -1 before you compare or add up.

Filter with params. site, role, platform and tag take a slug, not a name. Others are status=active, device=NAME, name__ic=PART, q=WORDS, cf_FIELD=VALUE and last_updated__gte=now-7d. A list of values means any of them. NetBox ignores a filter that it does not know and answers with everything, so heed a warning about one.

To compare with the team's inventory: read /api/dcim/devices/ with page_size -1, select from netops.devices with execute_sql, and give both result_ids to compare_results, matching hostname with name.

To change a record, PATCH only the fields that change. Name a related record by its id, or as {"name": "Zurich"} or {"slug": "zurich"}. custom_fields merges, and tags replaces the list. A new device needs name, site, role and device_type ({"model": "MX204"}).

For related objects in one request, POST /graphql/ with the body {"query": "{ device_list { id name interfaces { name } } }"}. It only reads. Ask for one list in a query, and leave out pagination: page_size -1 fetches every page.`,
};
