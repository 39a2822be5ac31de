# A stand-in for Rancher's chart. It takes the values that heeler writes, and has the same traps.
replicas: 3
tls: ingress
ingress: {tls: {source: rancher}}
rancherImage: rancher/rancher
global: {cattle: {psp: {enabled: true}}}
