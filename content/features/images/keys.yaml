auth-file: {type: path}
ca-on-node: {type: text}
docker-ca: {type: text}
docker-hub: {type: flag}
image: {type: text}
images-state: {type: choice, values: [whole, lacking, unknown, unreached]}
layers: {type: choice, values: ['yes', 'no']}
list: {type: path}
list-found: {type: flag}
load-into: {type: text}
load-with: {type: choice, values: [oc, script, hand]}
missing-lines: {type: text}
missing-list: {type: path}
named-registry: {type: text}
plain: {type: flag}
prefixed: {type: text}
reached-as: {type: user}
reached-registry: {type: text}
reached-with-ca: {type: text}
registries: {type: path}
registries-unusable: {type: flag}
registry-ca: {type: text}
registry-found: {type: flag}
registry-url: {type: text}
registry-user: {type: text}
system-trust: {type: flag}
