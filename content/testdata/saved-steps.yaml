# The steps that saved runs may hold, by flow. A + marks a fresh one. Add to it at a release, and never take from it.
cluster: [find, context, connect, trouble, other-context, other-file, connected, no-access]
endpoint: [server, walk, broken, whole, unusable, another, announced, checksum, usable, not-usable, could-not]
explain: [paste, read, decide, namespace+, register+, endpoint+, host+, images+, network+, uninstall+, openshift-dns+, openshift-csr+, done]
host: [examine, decide, distribution, role, version, nodes, finished, could-not]
images: [look, pick-registry, registry, pick-list, no-list, list, check, whole, lacking, unusable, change, another-registry, suggested,
  another-list, ca, username, password, also-contact, architecture, node-version, missing-list, write, not-written, load, mirror,
  mirror-with-login, copy, settings, told, complete, done, could-not]
namespace: [cluster, list, choose, diagnose, decide, accept-loss, override, remove, not-allowed, by-hand, trouble, gone, home-gone, active,
  held, could-not]
network: [look, start, given, nodes, list, nodes-again, distribution, plugins, cni, server, kubeconfig, context, cluster, user, check,
  decide, not-checked, by-hand, listen, reach, left, finished, skipped]
network-listen: [listen, decide, finished]
network-reach: [peer, ports, reach, decide, finished]
openshift: [locate, file, progress, choose, choose-again+, plan+, after-plan, helper+, after-helper, mirror+, after-mirror, config+,
  after-config, boot+, after-boot, bootstrap+, after-bootstrap, workers+, after-workers, finish+, after-finish, network+, host+, finished,
  stopped]
openshift-boot: [plan, examine, check-sources, make, no-installer, unfit, set-aside, config+, which, publish, served, not-served, suggest+,
  media, iso, downloads, lacking, other-iso, other-media, no-tool, by-hand, write, what-is-there, verify+, wrong, arguments, eject, ready,
  shown, not-ready, could-not]
openshift-bootstrap: [plan, start, watch+, decide, masters+, which, etcd, repaired, balancer+, retire, still-in, later, done, unfinished]
openshift-config: [locate, plan, examine+, write, stale, set-aside, faulty, manifests, schedulable, consumed, unfinished, unreadable, done,
  stopped, could-not]
openshift-csr: [locate, whose, usual-plan, plan, cluster, nodes, look, approve, watch, decide, awaited, late, rejoin, other-nodes, trouble,
  joined, unfinished, could-not]
openshift-dns: [locate, plan, cluster, domain, version, nameserver, check, decide, another, right, stopped]
openshift-finish: [locate, whose, usual-plan, plan, cluster, watch+, operators+, unsettled, storage+, present, switch-on, kind, other-kind,
  export, other-export, nfs+, claim, registry, no-storage, storage-anew+, await+, login+, name, password, password-again, check-password+,
  admin, other-name, other-password, other-password-again, exposure+, withdraw, review+, left, last-watch+, trouble, log-in, done,
  unfinished, could-not]
openshift-helper: [locate, plan, look, task, dns-server, write, zones, elsewhere, start+, unfinished, accept-loss, verify+, decide, done,
  stopped, no-plan]
openshift-mirror: [settle, plan, registry, release, pull-secret, check, add-login, plan-ca, lacking, whole, unusable, another-registry,
  another-release, ca, username, password, also-contact, direct, download, upload, extract, mapping, operators, done, could-not]
openshift-plan: [locate, plan, suggest, version, cluster, domain, helper, network, gateway, dns, bootstrap, masters, workers, master-size,
  worker-size, macs, interface, disk, ssh-key, pull-secret, mirror, mirror-address, mirror-ca, proxy, draft, refused, helper-again,
  network-again, gateway-again, dns-again, bootstrap-again, masters-again, workers-again, macs-again, write, unwritten, review+, remarks,
  unreadable, done, faulty, shown, no-plan]
openshift-stage: [locate, plan, read, trouble, other, opened, could-not]
rancher: [cluster, survey, fit, unfit, unstick+, uninstall+, installed, check+, mend, paste+, command, command-read, paste-again, source+,
  chart, archive, repository, version, choice, bad-chart, other-chart, other-version, other-repository, other-source+, registry, proxy,
  offer-images, images+, images-seen, images-lacking, host+, tls, name, email, certificate, rethink, other-tls, other-host, review, agents,
  cut-off, accept-disconnect, helm+, no-helm, helm-path, secrets+, stored, cert-manager+, cert-manager-chart, install-cert-manager,
  cert-manager-ready+, no-cert-manager, install+, refusal, not-applied, rollout+, hangs, balancer+, outside+, reconnect, unreachable,
  login+, last, trouble, done, moved, shown, checked, stopped]
rancher-balancer: [entrance, ending, passing, address, other-address, expose, not-applied, exposure, trouble, copy-with-key+, copy+,
  needs-http, needs-tcp, needs-dns, end]
rancher-certificate: [host, nearby, file, certificate, key-file, key, ca-file, authority, bad-certificate, bad-key, bad-ca, other-file,
  other-key, other-ca, end]
rancher-check: [cluster, inspect+, decide, expose+, outside+, end]
register: [look, situation, command, another-command+, parse, path, checksum, machine, also-cluster, also-records, no-command, not-ready,
  ready, run, watch+, agent, hanging, not-joined, ranchers-kubeconfig, management, records, examined, downstream+, downstream-kubeconfig,
  connect, pod, imported, offline+, node-version, first-images, images, settings, looked-further, network+, after-network, host+,
  after-host, agent-endpoint+, after-endpoint, endpoint+, namespace+, joined, done, could-not]
reset-node: [identify, name, look, decide, accept-loss, also-empty, reset, by-hand, clean, host, finished, held, could-not]
restore: [list, run, locate, read, cluster, compare, decide, include, put-back, trouble, into, done, stopped, could-not]
rke2: [look, distribution, role, existing, existing-trouble, existing-seen, begin+, join-address+, join-token, join, join-refused,
  other-token, agent-token, other-address, other-role, suggest-name, name, address, check-name, other-name, may-join, cluster-cni,
  which-cni, more-addresses, servers+, server-names, agent-names, fixed-address, cni, rancher-version, plan, other-servers, other-agents,
  planned, sources+, source, registry, ca, username, password, check-registry, registry-unusable, other-ca, other-password, other-registry,
  registry-set, images+, tested+, artifacts, release, software+, charts, charts-unknown, ingress, software-unusable, other-artifacts,
  other-release, other-rancher, list-sources+, other-source, software-sound, images-instead+, host+, host-seen, pods, services, network+,
  configure+, written, not-configured, install+, installed, not-installed, start, not-started, watch+, not-ready, ready, next-node,
  rancher+, with-rancher, finished, shown, stopped]
triage: [machine, look, records, context, cluster, decide, namespace+, explain+, register+, hangs+, agent-endpoint+, endpoint+, host+,
  images+, network+, uninstall+, openshift-dns+, openshift-csr+, done]
uninstall: [cluster, locate, refused, name-clusters, name-blind-spots, located, inventory+, decide, also-remove, name-claims, override,
  stop-rancher, remove, stop-by-hand, by-hand, trouble, done, left, could-not]
