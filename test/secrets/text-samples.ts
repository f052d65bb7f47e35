// What is between « and » is a secret, and everything else must stay. All are made up.

const BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC";
const RANDOM = "Ab3dEf6hIj9lMn2pQr5tUv8x";

export const WITH_SECRETS = {
  "an environment file": `DB_PASSWORD=«mysecretpassword»
export API_KEY="«abc»"
PGPASSWORD=«hunter» psql -h db
PWD=/home/ops
TOKEN_URL=https://example.com/token
SMTP_PASS=«w1nter!»
SECRET_KEY=$SECRET_KEY
DATABASE_URL=postgres://app:«p@ss»@db:5432/app
REDIS_URL=redis://:«abcd»@cache`,
  "YAML and INI": `db:
  password: «correct horse battery»
  existingSecret: db-credentials
  api_token: «abcd» # rotated in May
  private_key: |
    «abcd»
    «efgh»
  port: 5432
env:
  - name: DB_PASSWORD
    value: «"abcd"»
  - name: DB_HOST
    value: db
[client]
password = «hunter»
client-key-data: «LS0tLS1CRUdJTg==»
密码：«abcd1234»`,
  "a Kubernetes Secret": `apiVersion: v1
data:
  conn: «YWJj»
stringData:
  app.ini: |
    «host: db»
kind: Secret
---
kind: ConfigMap
data:
  conn: db`,
  "requests and logs": `curl -u ops:«abcd» -H "Authorization: Bearer «abcd»" 'https://x.example/a?page_token=p2&access_token=«abcd»&n=1'
Authorization: Basic «b3BzOmFiY2Q=»
level=error msg="login failed" user=bob password=«abcd» retry=2
tool --api-key «${RANDOM}» --password-stdin
12:00 got {"user":"bob","password":"«abcd»","id":12345678901234567890,"nextPageToken":"p2"} in 3 ms
{"cut": true, "client_secret": "«abcd»", "more
CREATE USER app WITH PASSWORD '«abcd»';
<user><password>«abcd»</password></user>`,
  "keys and tokens by their shape": `use «ghp_${RANDOM}», «xoxb-${RANDOM}» or «sk-${RANDOM}».
https://hooks.slack.com/services/«T000/B000/${RANDOM}»
root:«$6$salt$abcdef:19000»
-----BEGIN OPENSSH PRIVATE KEY-----
«${BODY}
${BODY}
»-----END OPENSSH PRIVATE KEY-----
-----BEGIN CERTIFICATE-----
MIIC${BODY}
-----END CERTIFICATE-----`,
  "a key that is cut off": `-----BEGIN PRIVATE KEY-----\n«${BODY}\n${BODY}»`,
  "a table": `Inventory
host;Password;site
r1;«abcd»;hq

r2;"«a;b»";hq
r3;;hq`,
  "a markdown table": `| Host | Enable secret |
| --- | --- |
| r1 | «abcd» |

| Word | Means |
| --- | --- |
| token | A part of a word |
| key | A name |`,
  "a table as people save it": `Device, 2FA, Owner's notes, Password (enable)*,
r1, yes, a 19" rack, «abcd»,
r2, no, "two
lines", «abcd»,
r3, no, , «abcd»,`,
  "tables that programs print": ` host | password
------+----------
 r1   | «abcd»
(1 row)

+------+----------+
| host | password |
+------+----------+
| r1   | «abcd»     |
+------+----------+

HOST   密码（明文）
r1     «abcd»`,
  "settings of many kinds": `DB_PASSWORD_PROD=«Summer(2024»)
OPENAI_KEY=«${RANDOM}»
DB_PASS=«hushpuppy»
ansible_become_pass: «hushpuppy»
password: «Summer.Time»
login: {user: a, password: «hushpuppy»}
    password = «hushpuppy»
password: str = "«abcd»"
**Password:** \`«abcd»\`
密码是 «abcd1234»，请保密
rocommunity «watchers»
requirepass «abcd»
<add key="DbPassword" value="«abcd»"/>
<pre-shared-key><key>«abcd»</key></pre-shared-key><authpwd>«abcd»</authpwd>
snmpwalk -v2c -c «watchers» r1; sshpass -p «abcd» ssh r1; mysql -u a -p«abcd» db
GET /query?u=admin&p=«abcd»&db=a
SET PASSWORD FOR bob = '«abcd»'`,
  "a fragment of a configuration": `radius server ISE
 key «abcd»
mgmt-user admin root «abcd»
 wepkey1 «abcd»
 cak «abcd»
%PARSER-5-CFGLOG_LOGGEDCMD: User:a logged command:crypto isakmp key «abcd» address 192.0.2.1
key point here: users lost access`,
  "a question about a configuration": `Why is the password on this router not accepted?
the key problem is that the secret looks right

hostname r1
enable secret 5 «$1$abcd$efgh»
line vty 0 4
 password «letmein»

Password rotation is due in May.`,
  "secrets in a sentence": `is \`snmp-server community «public» RO\` safe? My password is «hunter22», and the api key «${RANDOM}».`,
  "one line of a configuration": "tacacs-server key «abcd»",
  "a key written into code": `password = "«abcd»"\nconnect(host="db", password='«abcd»')`,
};

export const ORDINARY = {
  prose: `How do I reset a password? The secret is to keep the key in a vault, and rotate each token monthly.
How do I configure snmp-server community strings on IOS?
Password: must be at least ten characters.
Our community likes the key: it is simple.
set the password to something long
Basic authentication sends a password with each request. A Bearer token-based-scheme does not.
忘记密码怎么办？请联系管理员。
Authorization: Approved by manager
Rotate the api key v2.1.0 soon.
Enter your host, password
and then save, exit
It costs $5$ or so, for the task-scheduler-and-queue-service.`,
  logs: `Failed password for root from 192.0.2.1 port 22
FATAL: password authentication failed for user "app"
Error: secret "orders-db-1" not found
rpc error: invalid token: expired
failed to get secret: not found
MountVolume.SetUp failed for volume "kube-api-access-x2x9z" : failed to fetch token: pods "a" not found
  DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false
    TokenExpirationSeconds:  3607
tests: pass: 12, fail: 0, max_tokens=500, key=region`,
  Python: `def login(user, password: str, token: Optional[str] = None):
    password = os.environ["PASSWORD"]
    secret = args.secret
    token = next_token
    self.api_key = api_key
    if token == "" or key in seen:
        pass
    for key in keys:
        token = "+"
    return connect(user=user, password=password, token=get_token())
api_key = key
headers = {"Authorization": f"Bearer {token}"}`,
  TypeScript: `interface Login { password: string; token?: string }
const token = await fetchToken();
const body = { password: form.password, secret, apiKey: key, token: tokens[0] };
headers.authorization = \`Bearer \${token}\`;
const label = { password: "Type your password" };`,
  templates: `password: {{ vault_password }}
token: \${{ secrets.TOKEN }}
api_key: <your key>
PASSWORD=$(cat /run/secret)
password: "********"
url: postgres://app:\${PASSWORD}@db/app`,
  SQL: "SELECT user, password, token FROM accounts WHERE key = 'a' ORDER BY token",
};
