rules:
  - cause: register.unknown-flag
    text: [Unknown argument passed in]
    read: 'passed in \((?P<flag>[^)]+)\)'
    instead: [&typographic {when: found("command.typographic-characters"), cause: command.typographic-characters}]
  - cause: register.unknown-flag
    text: ['INFO: Arguments:']
    pattern: '\s(?P<flag>--(?:insecure\S*|control-plane|control_plane|master|workers|no-verify|skip\S*|ca_checksum|nodename|roles?))(?:\s|$)'
  - cause: register.option-missing
    text: [--token is a required option, You must select at least one role]
    instead:
      - *typographic
      - {when: found("command.broken-continuation"), cause: command.broken-continuation}
      - {when: found("register.unknown-flag"), cause: register.unknown-flag}
  - cause: register.needs-root
    text: [This script must be run as root, You need to be root to perform this install]
  - cause: register.server-url-wrong
    text: [CATTLE_SERVER=https://localhost, CATTLE_SERVER=https://127., CATTLE_SERVER=https://0.0.0.0, server url is missing, server-url is missing, server URL is not defined, CATTLE_SERVER=http://localhost, //localhost/ping is not, //127.0.0.1/ping is not, wss://localhost/v3, --server is a required option,
      server-url is not set, server url is not set, server-url setting is not, server-url is empty, server URL is empty, waiting for server-url]
  - cause: register.server-url-wrong
    text: [/ping is not accessible]
    with: [[':6443/ping', 'https://localhost', 'https://127.', 'https://0.0.0.0', 'returned error: 404', 'https:///']]

  - cause: tls.ca-checksum-mismatch
    text: [does not match given --ca-checksum, Configured cacerts checksum, Please check if the correct certificate is configured at]
  - cause: tls.cacerts-empty
    text: [there is no CA certificate configured at, does not look like an x509 certificate, strict CA verification with no, Strict CA verification is enabled but encountered error finding root CA,
      'Retrieved cacerts:', unable to read CA file from /etc/kubernetes/ssl/certs/serverca]
    read: 'https://(?P<host>[\w.-]+)(?::(?P<port>\d+))?/'
  # In strict mode Fleet's agent is given /dev/null as its system roots, and so has cacerts alone.
  - cause: tls.cacerts-empty
    text: [failed to load system roots and no roots provided]
    with: [[/dev/null]]
  - cause: tls.ingress-default-cert
    text: [valid for ingress.local, Ingress Controller Fake Certificate, TRAEFIK DEFAULT CERT, .traefik.default]
    read: ', not (?P<host>[\w.-]*\w)'
  - cause: tls.unknown-authority
    text: [does not match with CA certificate Issuer]
    note: explain.or-intermediate
    instead: [{when: has("placeholder-served"), cause: tls.ingress-default-cert}]
  - cause: tls.chain-incomplete
    text: [Certificate chain is not complete, unable to verify the first certificate]
    note: explain.or-private-ca
    instead:
      - {when: has("placeholder-served"), cause: tls.ingress-default-cert}
      # Rancher's generated CA signs directly, so no intermediate can be missing.
      - {when: has("ranchers-own-ca"), cause: tls.unknown-authority}

  - cause: lb.websocket-blocked
    text: [not using the websocket protocol, token not found in 'Connection' header, token not found in 'Upgrade' header, 426 Upgrade Required, 'Error during WebSocket handshake', missing or bad upgrade]
  - cause: register.token-invalid
    text: ['Response body: cluster not found', cluster not found or invalid token, machine not found by request, 'invalid response 500: cluster not found']
    set: {rancher-agent: "yes"}
  - cause: register.token-invalid
    text: [received while downloading Rancher connection information]
    with: [[500 received, 401 received]]
    set: {rancher-agent: "yes"}
    note: explain.or-balancer
    passing: true
  - cause: register.token-invalid
    text: [Failed to handle tunnel request, Failed to register agent]
    with: [[cluster not found, Unauthorized]]
    set: {rancher-agent: "yes"}
    passing: true
  - cause: lb.backend-down
    text: ['Response status: 502', 'Response status: 503', 'Response status: 504', 'returned error: 502', 'returned error: 503', 'returned error: 504', 502 received while, 503 received while, 504 received while,
      '<title>502 Bad Gateway', '<title>503 Service', '<title>504 Gateway', '<h1>503 Service Unavailable', 'HTTP/1.1 502', 'HTTP/1.1 503', 'HTTP/1.1 504', 'HTTP/2 502', 'HTTP/2 503', 'HTTP/2 504',
      no live upstreams while, 'Service "cattle-system/rancher" does not have any active Endpoint', has no server available]
    without: ['response to 127.0.0.1', Sending HTTP]
    passing: true
  - cause: lb.backend-down
    text: [while connecting to upstream]
    with: [[$refused, $dropped, permission denied, timed out]]
    passing: true
  # HAProxy's log: a 5xx with the state of a failed connection to the server.
  - cause: lb.backend-down
    text: ['haproxy[']
    with: [['- - sC--', '- - SC--', '/<NOSRV> ', 'is DOWN, reason']]
    without: [bootstrap]
    passing: true
  - cause: lb.forwarded-proto-missing
    text: ['HTTP/1.1" 302', 'HTTP/1.1" 308', 'HTTP/2.0" 302']
    with: [[cattle-system]]
    weak: true
  - cause: lb.forwarded-proto-missing
    text: [TOO_MANY_REDIRECTS, too many redirects, too-many-redirects, redirect loop, page isn't redirecting properly, redirected you too many times, redirects followed, stopped after 10 redirects, 'Response status: 302', 'Response status: 301', 'Response status: 308', 302 received while, 'Response body: Use HTTPS']
  - cause: harmless.notice
    text: ['Location: https://', '">Found</a>']
    instead: [{when: has("tls-external"), cause: lb.forwarded-proto-missing}]
  - cause: lb.websocket-blocked
    text: ['Response status: 200', 'Response status: 400', 'Response status: 403', 'Response status: 426', 'Response status: 501']
    without: [missing node or cluster, origin not allowed]
    with: [[Failed to connect to proxy]]
  - cause: register.token-invalid
    text: ['Response status: 401']
    with: [[Failed to connect to proxy]]
    set: {rancher-agent: "yes"}
    passing: true
  - cause: register.server-url-wrong
    text: ['Response status: 404', 404 received while]
    note: explain.not-rancher

  - cause: rke2.server-port-wrong
    text: [failed to get CA certs, failed to validate, unable to validate]
    with: [['/cacerts: 401', '/cacerts: 403', '/cacerts": 401']]
    instead: [{when: value("distribution") == "k3s", cause: register.token-invalid}]
  - cause: register.token-invalid
    text: [token CA hash does not match, invalid token CA hash length, invalid token format, failed to normalize server token, token is not valid, 'from server: not authorized', 'token must not be empty', invalid username/password combination, --token is required]
    set: {join: "yes"}
    without: [serviceaccount, bearer]
  - cause: register.token-invalid
    text: [/v1-rke2/, /v1-k3s/, preparing server]
    with: [[401 Unauthorized, not authorized]]
    set: {join: "yes"}
    instead: [{when: has("other-join-port"), cause: rke2.server-port-wrong}]
    passing: true
  - cause: rke2.server-port-wrong
    text: [RKE2_URL=, rke2 agent --server, rke2 server --server]
    pattern: 'https://(?P<host>[\w.-]+):6443'
    weak: true

  - cause: register.roles-incomplete
    text: [nodes to be registered, node to be registered, must have at least one etcd plane host, waiting for viable init node, waiting for at least one bootstrap node]
    with: [[etcd, viable init node, bootstrap node]]
    without: [Waiting for node to register]
    passing: true
  - cause: register.no-plan
    text: [checking every 15 seconds, failed to find plan for]
    passing: true
  # It is printed every two seconds, and once or twice by every node that joins.
  - cause: register.roles-incomplete
    text: [Waiting for node to register]
    at-least: 4
    passing: true
    instead: [{when: found("register.no-plan"), cause: harmless.start-up}]
  - cause: register.waiting
    text: [waiting for agent to check in, error applying plan, waiting for plan to be picked up, failing plan for]
    set: {for-system-agent: "yes"}
  - cause: register.waiting
    text: [waiting for plan to be applied, waiting for plan applied]
    set: {for-system-agent: "yes", for-service: "yes"}
  - cause: register.waiting
    text: ['waiting for probes:', waiting for join url]
    set: {for-service: "yes"}
  - cause: register.waiting
    text: [waiting for cluster agent to connect, Cluster agent is not connected, Waiting for API to be available]
    set: {for-cluster-agent: "yes"}
  - cause: register.waiting
    text: [waiting to register with Kubernetes]
    set: {for-node: "yes"}

  - cause: dns.loopback-resolver
    text: ['plugin/loop: Loop', 'plugin/loop: Seen', 'plugin/loop: Forwarding loop', DNS Checking loopback IP address]
  - cause: dns.loopback-resolver
    text: [Loopback address found in]
    severity: warn
    weak: true
    passing: true
