chart: {type: text}
joining: {type: flag}
other-server-url: {type: flag}
patch: {type: text}
public-ca: {type: flag}
rancher-ca-checksum: {type: text}
san: {type: text}
server-url: {type: text}
through-nginx: {type: flag}
tls-mode: {type: text, values: [strict, system-store]}
untrusted-ca: {type: text}
