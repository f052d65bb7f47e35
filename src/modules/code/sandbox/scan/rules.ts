// What counts as a finding in Python and JavaScript. A call is judged by where its callee comes from, never by
// a method's name alone, so `queue.put` and `map.delete` pass.
import type { Language } from "../../contract/code.ts";
import {
  type Call,
  destructiveSql,
  httpMutation,
  isMutatingMethod,
  type Lead,
  member,
  type Outline,
  type Term,
  UNKNOWN,
  unknownMethod,
} from "./outline.ts";
import { createResolver, GAP, pathsOf, type Resolve, spelling, textsOf } from "./resolve.ts";

const HTTP_CLIENT =
  /^(requests|httpx|aiohttp|urllib3|urllib2?(?=\.(request|urlopen|Request))|httplib2|http\.client|pyodide\.http|js\.fetch|fetch|node-fetch|undici|axios|got|ky|superagent|https?(?=\.request)|XMLHttpRequest|Request|\$|jQuery)(?=\.|$)/;

/** After one of these members, a path names a response or a setting and not the client, as in `requests.get.json`. */
const LEAVES_CLIENT = /(^|\.)(get|head|fetch|json|data|headers|cookies|params|defaults)\./;

const METHOD_FIRST = /\.(request|stream|build_request|putrequest|Request|urlopen)$|^XMLHttpRequest\.open$/;
const TAKES_OPTIONS = /^[^.]+(\.default)?$|\.(fetch|pyfetch|ajax|request)$/;
const URLLIB_SENDS = /^urllib2?\.(.*\.)?(Request|urlopen|open)$/;

const STARTS_PROCESS =
  /^(subprocess\.(run|call|check_\w+|Popen|get\w*output)|os\.(system|popen|fork\w*|exec\w+|spawn\w+|posix_spawnp?)|pty\.spawn|pexpect\.(spawn|run)|multiprocessing\.(Process|Pool)|asyncio\.create_subprocess_\w+|child_process\.\w+)$/;
const OPENS_SOCKET =
  /^(socket\.(socket|create_connection|create_server)|asyncio\.(open_connection|start_server)|(smtplib|ftplib|telnetlib)\.[A-Z]\w+|paramiko\.(SSHClient|Transport)|netmiko\.ConnectHandler|(net|tls|dgram)\.(connect|create\w+|Socket)|WebSocket)$/;
const EVALUATES = /^(eval|exec|Function)$/;
const SQL_METHOD = /^(execute\w*|exec|query|run|prepare)$/;

interface Site {
  call: Call;
  language: Language;
  resolve: Resolve;
}

const keyword = ({ named }: Call, name: string): Term => member({ kind: "record", fields: named }, name);

/** The terms that may hold a request's method, or `undefined` if the call sends no request. */
function methodTerms(path: string, { call, language }: Site): Term[] | undefined {
  const named = keyword(call, "method");
  const [first = UNKNOWN, second] = call.args;
  if (URLLIB_SENDS.test(path)) return [named];
  if (language === "javascript" && TAKES_OPTIONS.test(path))
    return call.args.flatMap((arg) => [
      member(arg, "method"),
      ...(path.endsWith("ajax") ? [member(arg, "type")] : []),
    ]);
  if (path.startsWith("httplib2") && path.endsWith(".request")) return [named, ...(second ? [second] : [])];
  if (METHOD_FIRST.test(path)) return [named, ...(call.args.length > 0 ? [first] : [])];
  return TAKES_OPTIONS.test(path) ? [named] : undefined;
}

function scanRequest(path: string, site: Site): Lead[] {
  const { call, resolve } = site;
  if (path === "navigator.sendBeacon") return [httpMutation(path, "POST", call.line)];
  const client = HTTP_CLIENT.exec(path)?.[0];
  if (!client || LEAVES_CLIENT.test(path.replace(/\.(call|apply)$/, ""))) return [];
  const verb = path.split(".").at(-1) ?? "";
  if (isMutatingMethod(verb)) return [httpMutation(client, verb, call.line)];

  const terms = methodTerms(path, site);
  if (!terms) return [];
  const isUrllib = URLLIB_SENDS.test(path);
  // `request.method = "PUT"`, set after the request was made.
  const later = (name: string): Term[] =>
    isUrllib ? call.args.slice(0, 1).map((arg) => member(arg, name)) : [];
  const methods = textsOf([...terms, ...later("method")].flatMap(resolve));
  const mutating = methods.find(isMutatingMethod);
  if (mutating) return [httpMutation(client, mutating, call.line)];

  // urllib posts whenever it is given a body.
  const bodies = isUrllib ? [keyword(call, "data"), ...call.args.slice(1, 2)] : [];
  const hasBody =
    bodies.flatMap(resolve).some(({ kind }) => kind !== "nothing") ||
    textsOf(later("data").flatMap(resolve)).length > 0;
  if (hasBody && methods.length === 0) return [httpMutation(client, "POST", call.line)];

  const isStated = (term: Term): boolean =>
    term.kind !== "member" || resolve(term.of).some(({ kind }) => kind === "record");
  const isUnknown = terms
    .filter(isStated)
    .flatMap(resolve)
    .some((value) => value.kind !== "nothing" && (value.kind !== "text" || value.text.includes(GAP)));
  return isUnknown ? [unknownMethod(client, call.line)] : [];
}

/** The command lines that a call may start, whether given as one text or as a list of words. */
function commandLines({ call, resolve }: Site): string[] {
  const quote = (word: Term): string => `'${(textsOf(resolve(word))[0] ?? GAP).replaceAll("'", "'\\''")}'`;
  const given = call.args.flatMap(resolve);
  const lists = given.flatMap((value) => (value.kind === "list" ? [value.items.map(quote).join(" ")] : []));
  return [...lists, [...textsOf(given), ...lists].join(" ")];
}

function scanPath(path: string, site: Site): Lead[] {
  const { call, language, resolve } = site;
  const { line } = call;
  if (OPENS_SOCKET.test(path)) return [{ kind: "socket", what: `Opens a socket with ${path}`, line }];
  if (STARTS_PROCESS.test(path)) {
    const commands = commandLines(site).map(
      (code): Lead => ({ kind: "code", language: "shell", code, line }),
    );
    return [{ kind: "process", what: `Starts a process with ${path}`, line }, ...commands];
  }
  if (!EVALUATES.test(path)) return scanRequest(path, site);
  const sources = textsOf(resolve(call.args.at(path === "Function" ? -1 : 0) ?? UNKNOWN));
  const leads = sources.map((code): Lead => ({ kind: "code", language, code, line }));
  const isKnown = sources.length > 0 && !sources.some((code) => code.includes(GAP));
  return isKnown
    ? leads
    : [...leads, { kind: "dynamic_code", what: `Gives ${path} code that the scan cannot read`, line }];
}

function scanCall(site: Site): Lead[] {
  const { call, resolve } = site;
  const leads = pathsOf(resolve(call.callee)).flatMap((path) => scanPath(path, site));
  if (call.callee.kind !== "member") return leads;

  const [method = ""] = textsOf(resolve(call.callee.key));
  const given = textsOf(resolve(call.args[0] ?? keyword(call, "url")));
  // Skip `/…/.exec(text)`. The outline gives a regular expression literal as `unknown`.
  if (SQL_METHOD.test(method) && call.callee.of.kind !== "unknown")
    return [...leads, ...given.flatMap((sql) => destructiveSql(sql, call.line))];
  // `.post(url)` on an unknown object counts as a request. `put` and `delete` do not, as queues and maps have them.
  if (leads.length === 0 && method === "post" && given.some((url) => /^https?:\/\//i.test(url)))
    return [httpMutation(spelling(call.callee.of) ?? "a client", method, call.line)];
  return leads;
}

export function scanOutline(outline: Outline, language: Language): Lead[] {
  const resolve = createResolver(outline);
  return outline.calls.flatMap((call) => scanCall({ call, language, resolve }));
}
