import { expect, test } from "vitest";
import { relevant, subjectWords } from "../../src/modules/knowledge/server/relevance/score.ts";

const note = (text, title = "Note") => ({ id: text, title, tags: [], text });
const bears = (subject, ...fields) => relevant(subjectWords(subject), [note(...fields)]).length === 1;

const message = (text) => ({ text: [text] });
const offline = {
  services: ["netbox"],
  targets: ["/api/dcim/devices/7/", "device #7, db-1"],
  text: ["Update a device", "status", "active", "offline"],
};
const closing = {
  services: ["gitea"],
  targets: ["/api/v1/repos/ops/infra/issues/44", "issue #44"],
  text: ["issue #44, Fix the login", "state", "open", "closed"],
};
const deploying = { targets: ["deployment payments-api"], text: ["For OPS-456, on web-1", "restart"] };
const deleting = { targets: ["/devices/1/", "device #1, R1", "delete"], text: [] };

test.each([
  [offline, "Never change db-1 on Fridays."],
  [offline, "DB-1 holds the payroll."],
  [offline, "周五不要动db-1。"],
  [offline, "Ask Ann before touching db-1.example.com."],
  [offline, "Don't take a device offline without a ticket."],
  [offline, "设备下线前必须通知值班人员。"],
  [offline, "Every change in NetBox needs a ticket, such as CHG-123."],
  [offline, "Tell noc@example.com before any change in NetBox (https://netbox.example.com)."],
  [closing, "Leave #44 open."],
  [closing, "Issues must not be closed without a comment."],
  [closing, "Nothing in ops/infra is edited during the audit."],
  [deploying, "Never touch payments-api: see OPS-123."],
  [{ targets: ["/devices/3/", "device #3, atlas"], text: [] }, "Atlas runs the payroll."],
  [deleting, "禁止删除设备，只能改状态。"],
  [{ targets: ["sample.sales"], text: ["drop table"] }, "Finance reads sample.sales every night."],
  [message("Move 10.0.0.5/24 to the lab"), "10.0.0.5 is the gateway."],
  [message("Please restart billing"), "Never restart the billing service at month end."],
  [message("Scale payments-api to 0"), "Two replicas of payments-api must always run."],
  [message("Change the core switch's name"), "Core switches are only changed on Sundays."],
  [message("请重启支付网关"), "支付网关由小王负责。"],
  [message("把核心交换机改个名字"), "修改核心交换机前必须走变更流程。"],
])("%j is shown: %s", (subject, text) => expect(bears(subject, text)).toBe(true));

test.each([
  [offline, "Never change db-10 on Fridays."],
  [offline, "Never set db-2 offline in NetBox."],
  [offline, "Never set the device edge-7 offline."],
  [offline, "The spare devices are in the cupboard. Always change their status."],
  [offline, "Any change to the lunch order must be sent before 11."],
  [offline, "Never change edge-7 in NetBox."],
  [offline, "Never delete a rack in NetBox."],
  [offline, "修改设备的状态时，请使用公司的电脑。"],
  [closing, "Leave issue 45 open."],
  [closing, "Always close the door, and use API v1."],
  [closing, "The login page is blue."],
  [deploying, "Never restart web-2."],
  [deleting, "Never delete a branch."],
  [deleting, "R11 and R2 must stay."],
  [{ targets: ["sample.sales"], text: ["drop table"] }, "Never drop sample.customers."],
  [message("Change the device"), "Never change the device in the lobby."],
  [message("What time is it, e.g. 10am on 2027-01-02?"), "Always meet at 10am, e.g. on 2027-01-02."],
  [message("Reboot web-3.example.com"), "Never touch mail.example.com."],
  [message("请修改这个设备的配置"), "会议室的设备不要随便修改。"],
  [{ ...offline, needsName: true }, "Don't take a device offline without a ticket."],
])("%j is not shown: %s", (subject, text) => expect(bears(subject, text)).toBe(false));

const merging = { services: ["gitea"], targets: ["/repos/ops/infra/pulls/12/merge"], text: [] };
const bareId = { services: ["desk"], targets: ["/mcp#close", "7"], ids: ["7"], text: ["Close a ticket"] };

test.each([
  [offline, "No changes on Fridays"],
  [offline, "Change freeze until 5 January"],
  [offline, "We are in a change freeze (CHG-1042)."],
  [offline, "Every change needs sign-off from Maria."],
  [offline, "Changes must be announced in #ops first."],
  [offline, "Don't change anything during the audit."],
  [offline, "No production changes after 16:00, because on-call is alone."],
  [offline, "Do not make changes on weekends."],
  [offline, "Nothing may be changed during quarter close."],
  [offline, "周五不做变更"],
  [offline, "春节期间封网，1月28日到2月4日。"],
  [offline, "所有变更必须先在群里报备。"],
  [offline, "netbox 本周只读"],
  [message("Restart the proxy"), "No changes on Fridays"],
  [merging, "No merges on Fridays"],
  [merging, "合并前必须有两人评审"],
  [deleting, "Deletions need a second pair of eyes"],
  [deleting, "不要删除任何东西"],
  [bareId, "Ticket 7 stays open until the customer replies"],
  [bareId, "7号工单是VIP客户的"],
])("%j is shown a note that does not name it outright: %s", (subject, text) =>
  expect(bears(subject, text)).toBe(true),
);

test.each([
  [offline, "No changes to the lunch menu without asking Pat."],
  [offline, "No changes in Gitea on Fridays."],
  [offline, "No changes to web-2 until Monday."],
  [offline, "There were no changes last week."],
  [offline, "Firewall changes need a second reviewer."],
  [offline, "Every change of address must go to HR."],
  [offline, "No restarts during business hours."],
  [offline, "禁止修改报销单模板。"],
  [offline, "会议室预订变更请联系行政。"],
  [{ ...offline, needsName: true }, "No changes on Fridays"],
  [message("How many devices are there?"), "No changes on Fridays"],
  [bareId, "Ticket 8 stays open until the customer replies"],
  [bareId, "Rack 7 is full"],
])("%j is not shown a note that only sounds general: %s", (subject, text) =>
  expect(bears(subject, text)).toBe(false),
);

test("a word that many of the team's notes have is common, and a rule on the very thing comes first", () => {
  const usual = Array.from({ length: 20 }, (_, at) => note(`Always log in to NetBox from desk ${at}.`));
  const [rule, fact] = [note("Never touch db-1."), note("db-1 is in the basement.")];
  expect(relevant(subjectWords(offline), [...usual, fact, rule])).toEqual([rule, fact]);
});
