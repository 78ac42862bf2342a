// Texts that masking must change, and texts that it must not.

export const S = "Zq7hunter2Xv9";

// «…» marks what must be masked. All else must stay.
export const CREDENTIALS = String.raw`
{"user":"bob","password":"«S»","age":3}
{ "Pass_Word" : "«S with spaces, a } and a \" in it»" , "age": 3 }
{"db":{"dbPass":"«S»"},"X-API-Key":"«S»","client_secret":"«S»","refreshToken":"«S»"}
{"AWS_SECRET_ACCESS_KEY":"«S»","SECRET_KEY_BASE":"«S»","password2":"«S»","passwordHash":"«S»"}
{"password":"«S\\»","age":3}
{"user":"bob","password":"«S»
{"password":"«S"S»","age":3}
{"token":"«S,"password»":"«S»","age":3}
{"password" "«S»","age":3}
{"password""«S»","age":3}
{"password ":"«S»","Password (old)":"«S»","SecretString":"«S»","userpass":"«S»","license_key":"«S»"}
password=«=S»&header=Bearer%20«S»&age=3
<password>«<![CDATA[S]]>»</password>
{'password': '«S»', 'age': 3}
{ password: '«S»', age: 3 }
{password:«S»,age:3}
{"password"=>"«S»", "age"=>3}
{\u0022password\u0022:\u0022«S»\u0022,\u0022age\u0022:3}
{&quot;password&quot;:&quot;«S»&quot;,&quot;age&quot;:3}
body=%7B%22password%22%3A%22«S»%22%2C%22age%22%3A3%7D
7,"{""password"":""«S»"",""age"":3}",FR
[{"name":"Authorization","value":"«Token S»"},{"name":"Accept","value":"*/*"}]
[{"Key": "DB_PASSWORD", "Value": "«S»"}]
[["Cookie","«a=S»"],["Accept","*/*"]]
[["user","bob"],["password","«swordfish»"]]
["Host","example.com","X-Api-Key","«swordfish»","Accept","*/*"]
["user","bob","password","«S»"]
["mysql","--password","«swordfish»","shop"]
Command failed: mysql --password «S» shop
Command failed: mysql --password=«S» shop
user=bob&password=«S»&age=3
user[password]=«S»&user%5Bpassword%5D=«S»&age=3
password=«S&S;S,S»&age=3
level=warn api_key=«S» user=bob
level=warn token="«S S»" user=bob
password = «S»
User(name=bob, password=«S», age=3)
https://example.com/a?id=1&access_token=«S»&page=2
https://example.com/a?key=«S»&sig=«S»&X-Amz-Signature=«S»&page=2
https://example.com/a#id_token=«S»&state=1
postgres://app:«S»@db:5432/shop
redis://:«S»@cache:6379
amqp://app:«S@S»@queue/vhost
mongodb://app:«S/S»@a:27017,b:27017/shop
https://x-access-token:«S»@example.com/a/b.git
https://«ghp_SS»@example.com/a/b.git
{"url":"https:\/\/app:«S»@example.com\/a"}
Server=db;User Id=app;Password=«S S&a=1»;Encrypt=true
AccountName=shop;AccountKey=«S+/==»;EndpointSuffix=example.com
Authorization: «Digest username="bob", response="S", nc=1»
Cookie: «a=S; b=S»
Login failed for password: «correct horse battery»
Invalid token: «swordfish»
Sent Bearer «S» to the server
Sent basic «dTpw» to the server
Got «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.S» back
-----BEGIN RSA PRIVATE KEY-----«SS»-----END RSA PRIVATE KEY-----
<user>bob</user><wsse:Password Type="text">«S»</wsse:Password>
<add key="ApiKey" value="«S»" />
CREATE USER bob PASSWORD '«S»' LOGIN
CREATE USER 'bob'@'%' IDENTIFIED BY '«S S»' REQUIRE SSL
alter user bob identified with caching_sha2_password by '«S»'
GRANT CONNECT TO bob IDENTIFIED BY «S»;
STRIPE_KEY=«sk_live_SS» HOOK=«whsec_SS» SORT_KEY=name
Rejected «sk-proj-S_S-S», «sk-0123456789abcdef0123456789abcdef» and «rk_test_SS».
{"a":"«ghp_SS»","b":"«github_pat_S_S»","c":"«glpat-SS»","d":"«xoxb-12-34-SS»","e":"«npm_SS»","f":"«AIzaSS»"}
["a\n«ghs_SS»","a%3D«sk-SS»"]
{"value":"«S}S»","name":"password"}
[{"Value": "«S»", "Key": "DB_PASSWORD"}, {"Value": "db", "Key": "DB_HOST"}]
{"Name":"/prod/db/password","Type":"SecureString","Value":"«S»"}
{"type":"field","value":"«S»","msg":"Invalid value","path":"password","location":"body"}
{"field":"password","message":"too short","rejectedValue":"«S»"}
<input value="«S»" name="password"><input value="bob" name="user">
dial app:«S@:S»@tcp(db:3306)/shop failed
jdbc:oracle:thin:scott/«S»@//db:1521/shop
https://«sk_SS»:@example.com/v1
Command failed: curl -u bob:«S» https://example.com
Command failed: curl --user 'ann@example.com:«S»' https://example.com
["curl","-u","bob:«S»","https://example.com"]
Command failed: mysqldump -h db -P3306 -uroot -p«S» shop
{"session":"«S»","tokens":"«S»","sshKey":"«S»","passwordRepeat":"«S»","DBPWD":"«S»"}
session=«s%3AS»; theme=dark
Key (api_token)=(«S») already exists.
Key (shop, lower(password::text))=(«7, S (S)») is not present in table "users".
DB_PASSWORD_PROD=«swordfish» API_KEY_V2=«swordfish» TOKEN_GITHUB=«swordfish» DB_PASS_PROD=«swordfish» PORT=1
{"PRIVATE_KEY_BASE64":"«S»","GOOGLE_CREDENTIALS_JSON":"«{\"a\":\"S\"}»","SECRET_FOR_THE_SHOP":"«S»"}
{"dbPasswordProd":"«swordfish»","apiKeyV2":"«S»","tokenGithub":"«S»","x-token-shop":"«S»","secret_id":"«S»"}
CLIENT_SECRET_USER_SERVICE=«S» API_KEY_EMAIL=«S» TOKEN_USER=bob
docker login -p«S» example.com
db.password.prod=«S»
DB_PASSWORD_PROD: «correct horse battery»
[{"name":"DB_PASSWORD_PROD","value":"«S»"},{"name":"PASSWORD_MIN_LENGTH","value":"8"}]
POST https://hooks.slack.com/services/«T0123/B0123/S» answered 404
{"url":"https:\/\/hooks.slack.com\/triggers\/«T0123\/1234\/S»"}
https://discord.com/api/webhooks/«1234567/S»?wait=true
https://shop.webhook.office.com/webhookb2/«a-1@b-2/IncomingWebhook/S/c-3»
https://api.telegram.org/bot«123456789:AAS-S»/sendMessage
Rejected «SG.SS.SS», «ya29.a0S_S-S», «hf_SS» and «shpat_0123456789abcdef0123456789abcdef».
«xapp-1-SS» «dop_v1_SS» «hvs.SS» «pypi-SS» «GOCSPX-SS» «lin_api_SS»
Command failed: redis-cli -h cache -a «S» ping
Command failed: redis-cli -a '«S S»' ping
Command failed: docker login -u bob -p «S» example.com
["docker","login","-p","«S»","example.com"]
Command failed: sshpass -p «S» ssh -p 22 example.com
Command failed: mongodump -u bob -p "«S S»" --db shop
Command failed: sqlcmd -U sa -P «S» -Q go
Command failed: openssl enc -k «S» -in a.pem
Headers.append: "«Token S"S»" is an invalid header value.
<property><name>db.password</name><value>«S»</value></property><property><name>user</name><value>bob</value></property>
<Name>API_KEY_V2</Name> <Type>Text</Type> <Value>«S»</Value>
<member><name>password</name><value><string>«S»</string></value></member>
<key>Password</key><string>«S»</string><key>User</key><string>bob</string>
<p><value>«S»</value><name>password</name></p><p><value>bob</value><name>user</name></p>
<entry key="password">«S»</entry><entry key="user">bob</entry>
<setting name="ApiKey" as="String"> <value>«S»</value></setting>
https://example.com/?next=postgres%3A%2F%2Fapp%3A«S%2540S»%40db%2Fshop&to=ann%40example.com
next=redis%253a%252f%252f%253a«S»%2540cache
Failed to verify token: «S is bad»
Failed to get secret: «swordfish»
Failed to check password: «correct horse battery»
cvv: «503»
auth: «admin S»`
  .trim()
  .split("\n")
  .concat(
    "GET / HTTP/1.1\r\nX-Auth-Token: «S»\r\nHost: example.com",
    'Headers.set: "«S\nS»" is an invalid header value.',
    "<name>password</name>\n  <value>«S»</value>",
    "HOST=db\nDB_PASSWORD=«S»\nPORT=1",
    "- name: DB_PASSWORD\n  value: «S»\n- name: HOST",
    "db:\n  password:«\n    S»\n  port: 1",
    "password: «|\r\n  S\r\n\r\n  S»\r\nport: 1",
    "- secret: «>-\n    S»\n  port: 1\n- name: DB_PASSWORD\n  value: «|\n    S»\n- name: HOST",
    "tokens:«\n- S\n- S»\ncredentials:«\n  pin: S»\nport: 1",
    'Content-Disposition: form-data; name="password"\r\n\r\n«S»\r\n--boundary',
  )
  .map((line) => ({
    text: line.replace(/«(.*?)»/gs, (_, secret) => secret.replace(/S(?!G\.|PX)/g, S)),
    masked: line.replace(/«.*?»/gs, "[REDACTED]"),
  }));

export const ORDINARY = String.raw`
{"author":"Ann","passenger":"Bo","tokenCount":3,"tokens":5,"secretary":"Cy","compass":"N","bypass":"A4"}
{"key":"k1","keyword":"a","primaryKey":7,"signature":"Ann","passport":"X","authority":"port","passed":3}
{"password":null,"token":"","auth":false,"secret":true}
{"type":"token","id2024":1,"event":"auth:login"}
{"required":["username","password","email"],"tags":["auth","v2"]}
{"prompt":"Your password:","next":"token="}
"name","password","email"
Enter your password and keep the token secret.
The bearer shall pay. Bearer token missing. Bearer authentication failed.
Basic plan, basic JavaScript, Basic Only
Unexpected token: }
Unexpected token '<'
Invalid password: must have 8 characters
Missing "password": the field is required
Failed to refresh token: connect ECONNREFUSED 10.0.0.1:443
Invalid input (at user.password); Required (at token)
Usage: deploy --token <token> --password --verbose
if (token === other) compass=north
http://auth:8080/login
http://localhost:3000/@vite/client and http://localhost:3000?to=ann@example.com
ssh://git@example.com:22/a and mailto:ann@example.com
user=bob&password=&age=3
{"usage":{"tokens":512,"max_tokens":"4096"},"model":"model2024a"}
{"tokens":{"input":5,"cached_input":7},"id":"order12345"}
{"tokens":["the","well-known","caterpillar"],"id":"order12345"}
{"session":"Morning","id":"order12345","possession":"order12345"}
[{"value":3,"name":"compass"},{"name":"password","set":true},{"value":4}]
Access denied for user 'app'@'db' (using password: YES)
password: String must contain at least 8 character(s)
The user identified by 'ann' was not found
task-Order2024FromTheWebShop, sk-SK-translations-of-the-shop, npm_package_dependencies_left_pad, sk-Short1
docker run -u 1000:1000 mysql -p 3306:3306 curl; date -u +%H:%M
Failed to refresh token: 503 Service Unavailable
Failed to refresh token: 401
Failed to refresh token: invalid_grant
Failed to refresh the access token: POST https://example.com/token answered 400
Failed to get secret: AccessDeniedException
Failed to get secret: 7 PERMISSION_DENIED: no role
Could not read the API key: ENOENT
Error loading secret: vault sealed
Cannot check password: connection refused
auth: user not found
Failed to get secret: NoSuchKey
Failed to get secret: Throttling
Failed to hash password: out of memory
get secret: context deadline exceeded
authorization: insufficient funds
Invalid token '=' in expression
{"password_last_set":"2024-01-01","token_owner":"ann"}
jwt: signature mismatch
Unexpected token '='
Unexpected token ':', the text is not valid JSON
Unexpected token = in JSON at position 3
TokenExpiredError: jwt expired
CredentialsProviderError: Profile default was not found
passwordReset: link already used
{"token_type":"Bearer","passwordMinLength":8,"secret_name":"db2024prod","apiKeyId":"k2024abcd","token_symbol":"ETH"}
{"authorization_status":"declined","cookie_consent":"all","pass_grade":"B","passwordChangedAt":"2026-01-01"}
TOKEN_URL=https://example.com TOKEN_BUDGET=4000 AUTH_FLOW=device PASSWORD_FILE=/run/db
connect ECONNREFUSED auth.example.com:443, token.js:12, secret.txt: gone
https://example.com/?next=http%3A%2F%2Fshop%3A8080%2Fa%3Fto%3Dann%40example.com
https://hooks.slack.com/services/ and https://example.com/bot12345/start
hf_model_name_for_the_shop_search, SG.Marina.Bay.Sands.Hotel
docker run --name mongo -p 27017:27017 mongo; redis-cli -p 6379 ping; docker login -u bob; mkdir -p a
<name>password</name><required>true</required><input name="password"/><b>Log in</b>
Key (email)=(ann@example.com) already exists.
    at refresh (file:///app/token:12:3)`
  .trim()
  .split("\n")
  .concat("password:\nport: 1", "Error: Enter a password:\n    at login (file:///app/a.js:1:2)");
