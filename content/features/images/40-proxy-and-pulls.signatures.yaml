rules:
  # A proxy's refusal of CONNECT comes back as the bare status text, straight after the URL.
  - cause: net.proxy-bypass-missing
    text: [Tunnel or SSL Forbidden, 'could not connect: Forbidden', 'could not connect: Service Unavailable', from proxy after CONNECT, CONNECT tunnel failed, Proxy Authentication Required, malformed HTTP status code, ERR_CONNECT_FAIL, 'X-Squid-Error']
    without: [$public-registry]
  - cause: net.proxy-bypass-missing
    text: [': Forbidden', ': Service Unavailable', ': Bad Gateway', ': Gateway Timeout', ': Gateway Time-out', ': URLBlocked', ': Unable to connect', ': notresolvable', ': cannotconnect']
    with: [['https://']]
    without: [$public-registry]
    pattern: '(?:Get|Post|Head|Put|Patch|GET)\s+"?https://[^\s"]+"?:\s*(?:Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out|URLBlocked|Unable to connect|notresolvable|cannotconnect)(?:["\\),\s]|$)'
  - cause: net.proxy-bypass-missing
    text: [proxyconnect tcp]
    without: [$public-registry]
  - cause: net.proxy-bypass-missing
    text: [do connect, dial backend, error dialing backend]
    with: [[proxy error from], [code 403]]

  - cause: net.proxy-bypass-missing
    text: [HTTP_PROXY=http, HTTPS_PROXY=http]
    when: '!has("no-proxy")'
    severity: warn
    weak: true

  - {cause: registry.plain-http, text: [':443: connect: connection refused'], with: [[$pull]], without: [$public-registry], when: has("http-mirror")}
  - cause: registry.rate-limited
    text: [toomanyrequests, pull rate limit]
    with: [[$pull, pull rate]]
    passing: true
  - cause: registry.plain-http
    text: [server gave HTTP response to HTTPS client]
    with: [[$pull]]
    passing: true
  - cause: registry.plain-http
    text: [first record does not look like a TLS handshake]
    with: [[$pull]]
    passing: true
  - cause: tls.no-san
    text: [relies on legacy Common Name, certificate is not valid for any names]
  - cause: registry.untrusted-ca
    text: [$untrusted]
    with: [[$pull]]
    without: [/apis/, /v3/]
    passing: true
  - cause: registry.wrong-architecture
    text: [no match for platform in manifest, no matching manifest for linux, no image found in manifest list for architecture, 'exec user process caused: exec format error', 'exec user process caused "exec format error']
  # Docker Hub answers so for any name that it does not have.
  - cause: registry.image-missing
    text: [pull access denied]
    with: [['reference "docker.io/', 'image "docker.io/', may require 'docker login']]
    without: [no basic auth]
    pattern: 'docker\.io/|denied for (?P<image>[\w-]+(?:/[\w.-]+)?),'
    note: explain.hub-name
    set: {docker-hub: "yes"}
    passing: true
  # The next host may well have it.
  - cause: harmless.retried
    text: [trying next host]
    with: [[404 Not Found, StatusNotFound]]
    instead: [{when: found("registry.public-pull"), cause: registry.image-missing}]
  - cause: registry.unauthorized
    text: [no basic auth credentials, 'unauthorized: authentication required', 401 Unauthorized, 403 Forbidden, 'unauthorized: access', 'unauthorized: unauthorized', 'unauthorized to access repository', authorization failed,
      invalid username/password, incorrect username or password, requested access to the resource is denied, pull access denied, 'UNAUTHORIZED:']
    with: [[$pull, no basic auth, 'unauthorized: authentication required']]
    without: [/apis/]
    passing: true
  - {cause: registry.unauthorized, text: [error authenticating user], with: [[go.version]]}
  - cause: registry.image-missing
    text: [manifest unknown, MANIFEST_UNKNOWN, name unknown, NAME_UNKNOWN, does not exist or no pull access, blob unknown, repository name not known, 'code = NotFound', ': not found', 404 Not Found, 'NOT_FOUND:', ' not found: ']
    with: [[$pull, manifest unknown, manifest for]]
    without: [/apis/, secret, 'command not found']
    passing: true
  - {cause: registry.image-missing, text: [not found], with: [[failed to pull, manifest for]], without: [/apis/, secret, command not found, $no-name], passing: true}
  - cause: registry.public-pull
    text: [$public-registry]
    with: [[$no-name, $dropped, $refused, $slow, connection reset, ': EOF', ': Forbidden', proxyconnect]]
    passing: true
  - cause: rke2.artifact-mismatch
    text: [failed to get runtime image, Failed to load runtime image]
    without: [$no-name, $dropped, $refused, $bad-dates, x509]
    weak: true
