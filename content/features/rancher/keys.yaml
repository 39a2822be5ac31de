accept-disconnect: {type: text}
astray: {type: text}
balancer: {type: choice, values: [nginx, haproxy, other, none]}
balancer-address: {type: text}
balancer-commands: {type: text}
balancer-file: {type: text}
by-hand: {type: flag}
cert-manager-chart: {type: path}
cert-manager-repo: {type: text}
chart-version: {type: text}
crd: {type: text}
found-balancer: {type: text}
found-ca: {type: text}
found-cert-manager: {type: text}
found-certificate: {type: text}
found-chart: {type: text}
found-email: {type: text}
found-host: {type: hosts}
found-images: {type: text}
found-key: {type: text}
found-proxy: {type: text}
found-registry: {type: text}
found-replicas: {type: text}
found-source: {type: text}
found-tls: {type: text}
found-version: {type: text}
helm-command: {type: pasted}
https-port: {type: text}
ingress-http-port: {type: text}
ingress-https-port: {type: text}
installed-version: {type: text}
lets-encrypt-email: {type: text}
moves: {type: flag}
needs-balancer-address: {type: flag}
needs-cert-manager: {type: flag}
node-addresses: {type: text}
node-http-port: {type: text}
publicly-trusted: {type: flag}
rancher: {type: text}
rancher-chart: {type: path}
rancher-folder: {type: path}
rancher-host: {type: hosts}
rancher-images: {type: path}
rancher-proxy: {type: text}
rancher-registry: {type: text, values: [none]}
rancher-replicas: {type: text}
rancher-repo: {type: text}
rancher-source: {type: choice, values: [online, offline]}
rancher-task: {type: choice, values: [install, check]}
rancher-tls: {type: choice, values: [rancher, lets-encrypt, secret, external]}
rancher-url: {type: text}
rancher-wait: {type: text}
server-url-unset: {type: flag}
tls-ca: {type: path}
tls-certificate: {type: path}
tls-key: {type: path}
