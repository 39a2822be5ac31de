# The messages that saved runs may hold, by the start of their ids. Add to it at a release, and never take from it.
advice.: [check-again, for-rke2]
answers.: [heading, not-saved, saved]
bootstrap.: [awaits-api, awaits-boot, awaits-control-plane, awaits-handover, awaits-masters, awaits-release, balancer, balancer-elsewhere, column-api, column-config,
  column-state, complete, etcd-add, etcd-backup, etcd-guard-off, etcd-guard-on, etcd-list, etcd-other-down, etcd-rebuilt, etcd-redeploy, etcd-remove, etcd-secrets,
  etcd-too-few, etcd-works, foreign, machines, no-api, no-journal, no-such-master, normal, not-passed, not-relieved, off, own-resolver, phase-api, phase-boot,
  phase-control-plane, phase-handover, phase-masters, phase-release, phases, reload, remove-lines, retired, retired-on-paper, running, starting, stuck, suspect,
  test-draft, time-to-retire, up, write-draft]
change.: [backing-up]
cli.: [not-utf8, report-hint, resume-hint]
cluster.: [certificate-dates, certificate-name, kubeconfig-found, name-unresolved, no-contexts, no-such-file, reached, refused, right-missing, silent]
command.: [causes, completion, explain, flows, heeler, help, listen, reach, redact, report, restore, resume, run, runs, runs-answers, runs-delete]
csr.: [address-twice, all-served, approve-joining, approve-serving, bad-address, bad-name, board, cell-absent, cell-asked, cell-granted, cell-not-asked, cell-refused,
  column-joining, column-node, column-serving, damaged, first-awaited, foreign-address, foreign-name, names-in-first, node-exists, not-a-node, odd-names, renewal, rivals,
  second-awaited, unknown-address, unplanned, warn-rejoining, warn-self-reported, wrong-groups, wrong-sender, wrong-signer, wrong-usages]
endpoint.: [bad-agent, bad-ca-checksum, bad-nameserver, bad-server, bad-tls-mode, bad-token, by-every-agent, by-rancher-agent, by-system-agent, cacerts-ends-in-newline,
  cacerts-not-fetched, certificate-fits, chains-to-cacerts, chains-to-system, checksum-is-fingerprint, checksum-matches, checksum-needs-ca, checksum-not-fetched, clocks,
  closed-in-handshake, direct-works, dns-by-proxy, dns-not-needed, empty, falls-back-to-system, handshake-stalls, haproxy-headers, haproxy-listen, hosts-only,
  https-instead, in-command, issued-by, issuer-not-sent, kubernetes-api, link-ca, link-dns, link-http, link-proxy, link-server-url, link-tcp, link-tls, link-token,
  link-websocket, mode-absent, mode-announced, mode-assumed, mode-of-old-rancher, name-not-listed, nameserver-unresolved, nginx-location, nginx-server, no-answer,
  no-checksum, no-nameserver, no-proxy, no-such-name, not-from-cacerts, not-reached, not-tls, only-at, only-ping, only-upgrades-loop, other-address-works,
  placeholder-not-judged, port-open, private-without-cacerts, proxy-down, proxy-malformed, proxy-refuses, proxy-unresolved, proxy-used, proxy-wants-password,
  rancher-answers, rancher-version-answers, redirected, resolved, same-name-other-ca, self-signed, server-url-differs, server-url-loopback, server-url-malformed,
  server-url-matches, server-url-not-fetched, server-url-not-told, server-url-unset, set-server-url, strict-needs-ca, system-agent-needs, time-here, token-needs-checksum,
  token-not-sent, token-unanswered, token-unclear, token-valid, trusted-only-here, tunnel-open, unresolved, upgrade-arrives, upgrade-intercepted, upgrade-stripped,
  valid-between]
explain.: [binary, binary-journal, bomb, corrected, early-or-late, empty, handshake-status, held-object, join-port, long-lines, machines-proxied, meant, mirror-proxied,
  missing, module-warning, nested, no-login-for, not-rancher, or-balancer, or-clock, or-intermediate, or-other-version, or-private-ca, perhaps-the-paste,
  pod-on-other-node, pre-start-check, read, recovered, same-name-other-key, side-effect, skipped, too-many, yaml-says]
file.: [absent, forbidden, not-a-file, not-text, too-large]
finish.: [add-provider, add-user, admins, bind-admin, claim-absent, claim-bound, claim-taken, empty-dir, installed, make-claim, make-volume, name-reserved, name-taken,
  new-claim, nfs-answers, no-default-class, no-file-server, no-plan, no-registry, no-storage, other-providers, password-length, passwords-differ, still-needed,
  still-removed, storage, switch-on, tally, volume-taken, warn-export, warn-first-login, warn-images-lost, warn-password-replaced, withdrawn]
flag.: [answers, backups, context, dry-run, help, json, kubeconfig, lang, layout, plain, problem, set, ssh-config, version, yes]
flows.: [also]
guide.: [after-commands, after-printing, home, lent, more-above, more-below, no-commands, pasted, quit, summary]
help.: [again, back, clear, commands, flags, language, marks, move, quit, scroll, subcommands, summary, title, usage]
home.: [help, question, resume, welcome]
host.: [architecture, cgroup-v1, cgroup-version, cpu-level, disk-fit, disk-unread, docker-fit, docker-missing, docker-snap, docker-stopped, docker-unread, few-cpus,
  few-inodes, firewall-closed, firewall-distrusts, firewall-open, firewall-unread, firewalld-clashes, hardware-fit, hardware-only, hardware-unread, holder-hidden,
  holder-kernel, identity-fit, identity-unread, ingress-ports, kernel-fit, kernel-leaks, kernel-needed, kernel-unread, lacks, little-memory, little-space, module-absent,
  module-blocked, modules-replaced, must-be, needs-root, network-fit, network-unread, no-room-to-install, no-systemd, no-time-daemon, node-running, node-stopped,
  not-linux, occupancy-fit, occupancy-unread, option-agent, option-k3s, option-openshift, option-rke1, option-rke2, option-server, other-left, other-running, overlaps,
  proxy-in-file, proxy-in-shell, public-fallback, rancher-proxied, ranges-guessed, remnants-aside, security-fit, security-unread, selinux-enforcing, setup-unread,
  small-disk, sync-fast, sync-slow, sync-untimed, sysctl-in-file, system-fit, system-unread, target, target-assumed, time-daemon-idle, timed-out]
ignition.: [cluster-runs, differs, earlier-run, expired, from-the-future, hidden-state, installer-silent, make, no-installer, no-kubeconfig, not-ignition,
  not-the-installers, one-run, other-cluster, other-installer, other-role, other-run, other-spec, publish, resaved, served, spec-fits, time-left, warn-consumed,
  warn-exposed, warn-only-copy, warn-replaced, warn-secret, withdraw]
images.: [bad-address, by-hand, checking, for-architecture, found-there, from-config, from-rancher, from-registries, in-this-folder, installer-only-for-rancher, lacks-ca,
  lacks-login, list-empty, list-too-long, login-untried, mirror-left-alone, mirrors-applied, no-list, none-checked, plain-needs-consent, registries-unread,
  rewrite-ignored, rewrite-invalid, rewrite-no-name, rewrite-overlaps, unencrypted, would-replace-list, write-list]
key.: [again, again-typing, back, cancel, choose, commands, commands-typing, go-on, help, help-typing, language, mark, move, paste-done, quit, quit-typing, summary,
  summary-typing]
logs.: [agent-container, bootkube, configuration, container, containerd, empty, events, events-read, kubelet, openrc, pod, pods, pods-read, pods-unread,
  rancher-container, read, release-image, service, system-agent, unread]
media.: [arguments, board, column-address, column-disk, column-from, copy-kernel, customised, cut-short, in-the-way, no-interface, none, not-coreos, not-iso, not-written,
  other-nodes, other-version, outdated, served, several, source-fits, too-new, too-old, warn-iso, warn-pxe, write-arguments, write-entries, write-isos, write-menus]
namespace.: [blockers-abandoned, blockers-foreign, blockers-named, blockers-owner-running, blockers-owner-unseen, conditions-stale, fate-cluster, fate-volume-deleted,
  fate-volume-kept, fate-volume-unknown, gone, holds-abandoned, holds-built-in, holds-foreign, holds-named, holds-owner-running, holds-owner-unseen, is-active,
  kinds-unread, list-forbidden, needs-whole-view, node-unread, on-node, option-absent, option-active, option-finalizer, option-last-resort, option-terminating,
  orphan-count, others, owner-gone, owner-inside, owner-runs, owner-unseen, record-gone, service-empty, service-going, service-missing, sign-lease, sign-running,
  sign-starting, terminating-for, unswept-count, waits-for-owner, webhook-failed, webhooks-unread, whose, whose-unknown]
network.: [advice-for, agent-newer, bad-destination, bad-role, board, clock-ahead, clock-behind, cluster-empty, cluster-nodes, cluster-read, column-host, column-name,
  column-role, compared, compared-partly, copying, default-plugin, endpoint-partial, endpoint-well, examining, held-tcp, host-partial, host-well, in-accepted, in-dropped,
  in-dropped-everyone, in-no-route, in-no-route-everyone, in-one-way, in-one-way-everyone, in-refused, in-refused-everyone, in-whole, in-whole-everyone, leaving,
  left-out, listed-twice, listen-target, listening, logging-in, matrix, matrix-legend, matrix-part, more-remedies, mtu-full, mtu-in, mtu-out, mtu-signalled, mtu-unknown,
  no-address, no-firewall, no-listener, no-nodes, no-pair, no-ssh, no-test-came, only-ingress, only-role, open-one-way, other-plugin, out, out-everyone, out-whole,
  out-whole-everyone, paths-open, plugin-unknown, reached, roles-clash, rules-unread, run-on, sampled, see-listener, seen-by-endpoint, seen-by-host, setting-secret,
  setting-unset, several-ports, ssh-asks, ssh-dead, target, target-assumed, testing, too-many, trouble-asks, trouble-declined, trouble-no-build, trouble-no-place,
  trouble-not-linux, trouble-other-release, trouble-stalled, try-ssh, unknown-held, unknown-listening, unknown-needs-root, unknown-unusable, until-reboot, windows,
  without-root, would-use]
ocp.: [balancer.absent, balancer.cell-absent, balancer.cell-denied, balancer.cell-retired, balancer.cell-up, balancer.cell-waiting, balancer.denied, balancer.grid,
  balancer.legend, balancer.needs-root, balancer.not-forwarded, balancer.open, balancer.right, balancer.stranger, balancer.unknown, config.absent, config.compute,
  config.folder-clean, config.lacks, config.lacks-ca, config.machines-assumed, config.no-certificate, config.no-proxy, config.nodes-outside, config.not-a-range,
  config.not-a-secret, config.not-mirrored, config.other, config.other-key, config.other-login, config.public-ca-only, config.right, config.too-new, dns.absent,
  dns.absent-want, dns.forward, dns.grid, dns.loopback, dns.no-plan, dns.no-server, dns.no-version, dns.not-checked, dns.other, dns.reverse, dns.right,
  dns.server-unknown, draft.bad-addresses, draft.mac-count, files.no-marker, files.not-served, files.right, files.unresolved, fix.ends-others, fix.keep-config,
  fix.login-moves, fix.make-key, fix.manifests, fix.place-config, fix.place-helper, fix.plan-ca, fix.prepare-helper, fix.replaces, fix.restart, fix.schedulable,
  fix.set-aside, fix.test-helper, fix.wait, fix.write-config, fix.write-helper, fix.write-plan, folder.consumed, folder.consumed-right, folder.damaged,
  folder.earlier-login, folder.earlier-run, folder.mixed, folder.no-state, folder.old-certificates, folder.unless-installed, has-ignition, has-manifests, helper.here,
  helper.install, helper.port-wanted, helper.refused, helper.silent, installer.no-version, key.absent, key.fips, key.malformed, key.private, mirror.add-login,
  mirror.by-tag, mirror.copy-directly, mirror.copy-from-disk, mirror.copy-to-disk, mirror.line-break, mirror.no-components, mirror.no-entry, mirror.no-secret,
  mirror.none, mirror.other-minor, mirror.reading-release, mirror.release, mirror.start-registry, plan.bad-architecture, plan.bad-bypass, plan.bad-disk, plan.bad-domain,
  plan.bad-host-prefix, plan.bad-interface, plan.bad-label, plan.bad-mac, plan.bad-proxy, plan.bad-registry, plan.bad-repository, plan.bad-role, plan.bad-type,
  plan.bad-url, plan.bad-version, plan.edge, plan.full-width, plan.host-bits, plan.install-folder-shared, plan.long-name, plan.missing, plan.not-a-list,
  plan.not-a-number, plan.not-a-plan, plan.not-a-range, plan.not-an-address, plan.not-keys, plan.odd-folder, plan.one-value, plan.outside, plan.reserved-name, plan.roles,
  plan.secrets-served, plan.syntax, plan.twice, plan.unknown-key, progress.booted, progress.helper, progress.plan, pxe.loaders, ranges.address, ranges.machines,
  ranges.other, ranges.reserved, ranges.room, review.address, review.cpus, review.disk, review.grid, review.masters, review.memory, review.needs, review.one-worker,
  review.port-taken, review.unsized, schedulable-false, schedulable-true, scheduler.unread, type.case, type.foreign, type.preview, type.refused]
"": [outside-text]
plain.: [default, line, other, paste, pick-goal, pick-many, pick-one]
plan.: [backup-first, by-hand, declined, dry-run, go-ahead, needs-yes, no-backup, not-now, revised, run-these, type-name, wrong-name]
prompt.: [bad-answer, empty-answer, named-earlier]
rancher.: [board, board-restarts, board-state, ca-changes, ca-needed, ca-not-root, ca-same-name, ca-stored, cert-manager-absent, cert-manager-old, certificate-fits,
  certificate-stored, chain-reordered, entry-absent, helm-found, ingress-forwards, ingress-overwrites, ingress-unknown, installed, issuer-absent, key-fits, key-needed,
  key-not-given, limit-left-to-helm, limit-unknown, little-memory, no-route, no-workers, not-installed-yet, other-chart, pem-ca, pem-damaged, pem-encrypted, pem-key,
  pem-no-certificate, pem-no-key, pem-request, plan-balancer, plan-certificates, plan-change, plan-forwarding, plan-from-file, plan-install, plan-namespace,
  plan-needs-images, plan-restart, plan-secrets, plan-server-url, plan-strands, plan-values, private-ca, public-ca, registry-changed, release-astray, rolled-out,
  secret-absent, value-bundled, value-dotted, value-host, value-image, value-missing, value-one-of, value-public-only, value-scheme, value-spelling, value-strict,
  value-unused, values-agree, version-fits, version-too-old, versions]
register.: [agent-pod, cluster-ready, cluster-waiting, in-cluster, joined, kind-cluster, kind-docker, kind-system-agent, log-closed, log-on-nodes, no-agent-log,
  no-clusters, not-ranchers-cluster, roles-missing, run-on-cluster, run-on-docker, run-on-system-agent, server-url, server-url-unread, test-from-node, watching,
  watching-nothing]
registry.: [all-present, architecture-unread, json-breaks, listing-architecture, listing-forbidden, listing-incomplete, listing-missing, listing-unknown, logged-in,
  logged-in-from, may-not-read, only-for, other-ca, plain-realm, reached, reached-plain, reached-unverified, refuses-file, refuses-user, some-lacking, some-unknown,
  wants-login]
removal.: [delete-contents, delete-namespace, finalize, force-pods, let-controller-finish, release-claims, remove-blockers, rights-missing, stand-in, strip-contents,
  strip-namespace, switch-off-conversion, wait-empty, wait-gone, wait-pods, wait-readable, warn-dependents, warn-hidden, warn-losses, warn-orphans, warn-unseen]
resetnode.: [backup-inside, backup-room, clean, config-unreadable, containers, counts, end-processes, etcd-alone, etcd-no-majority, etcd-silent, etcd-spared, found,
  found-remnants, kept-cni, kept-container, kept-foreign, kept-package, kept-records, kept-rules, kept-snapshots, kept-system, kept-until-reboot, kept-volumes, leads-to,
  not-emptied, not-its-name, nothing-here, reload, remove-config, remove-containers, remove-data, remove-interfaces, remove-programs, remove-rules, run-script,
  script-failed, script-untrusted, script-would-take, sqlite, stays, stop-agent, stop-services, unmount, warn-images, warn-loss, warn-saved, warn-scripts, warn-volumes]
restore.: [about-apiservices, about-finalizers, about-webhooks, claim-empty, companions, create-containers, create-contents, create-dependents, create-hooks,
  create-workloads, created-stays, delete-backups, file-changed, folder-anew, holds, kind-gone, limits-objects, limits-programs, make-folders, mend-objects,
  namespace-going, namespace-gone, node-gone, object-changed, object-differs, put-files-back, remove-files, same, still-going, taken-from, volume-gone, would-run-again]
rke2.: [address-foreign, archive-skipped, artifacts-found, artifacts-sound, cluster-has, column-role, column-state, config-sound, contacts, copy-files,
  cpu-blocks-upgrade, default-route, enable, fetch-script, file-other-architecture, file-renamed, file-resaved, images-from-registry, images-missing, installed,
  join-reached, joins-itself, k3s-has-flannel, key-for-servers, key-unknown, kubeconfig-unusable, live, managed, mirror, name-free, name-mended, name-taken, name-twice,
  name-unchecked, name-unusable, no-certificate, no-fixed-address, no-images-here, no-password, nodes-title, not-as-planned, not-installed, not-root, other-cluster,
  plan-join, plan-title, rancher-allows, rancher-fits, rancher-unknown, ready, registries-sound, release, release-differs, release-unknown, restart, restart-interrupts,
  role-agent, role-first, role-server, run-script, script-other, servers-even, shared-hidden, shared-read, shared-taken-over, skew, source-installed, source-offline,
  source-online, start, state-to-come, sum-differs, sum-unlisted, sums-none, token-cut, token-fits, token-for-agents, token-other-ca, token-refused, token-short,
  token-would-change, too-new, wait-network, wait-register, wait-service, will-download, would-change, write-files]
run.: [cancelled, commands-done, go-on, goes-round, not-saved, step-again]
runs.: [busy, deleted, deleted-backups-kept, has-backups, newer, no-such, none, none-unfinished, status-blocked, status-finished, status-open, status-unreadable,
  unreadable]
status.: [could-not-check, fail, info, pass, resolved, skipped, symptom, warn]
summary.: [ask-problem, changes, copied, copy, cut, field, finding, footer, found-earlier, goal, intro, layout, no-changes, no-findings, no-problem, not-known, not-saved,
  nothing-open, open, print, save, saved, stopped-at, title, unfinished]
survey.: [hidden, never-ran, no-role, role-k3s-agent, role-k3s-server, role-openshift-node, role-rancher-docker, role-rke1-node, role-rke2-agent, role-rke2-server,
  role-system-agent, system]
triage.: [nodes-ready, pods-ready]
uninstall.: [check-definitions, check-newcomers, check-stopped, choice-unknown, count-doubtful, count-goes, count-marked, delete-contents, delete-custom,
  delete-definitions, delete-loose, delete-namespaces, delete-orphans, dependants, direct, doubt-app-stays, doubt-claim, doubt-held, doubt-lodger, doubt-orphan,
  doubt-others-objects, doubt-protected, doubt-serves, doubt-unserved, doubt-used, downstream-cluster, fate-imported, fate-provisioned, finalize-stalled, helm-stuck,
  if-named, journal-unread, list-doubtful, list-goes, list-marked, no-dependants, no-trace, not-named, only-rancher, own-cluster, rancher-token, runs, stop-others,
  stop-server, strip, strip-namespaces, unfinished, unlabel, unmark, verdict-caution, verdict-safe, verdict-unsafe, wait-definitions, wait-others, wait-server,
  warn-chosen, warn-dependents, warn-pending, warn-supplied, was-here, why-accounts, why-annotation, why-app, why-calls, why-chosen, why-core-name, why-exact-name,
  why-group, why-label, why-made-for, why-name-only, why-name-without-trace, why-orphans, why-owned, why-release, why-upgrader, why-workspace, write-journal]
usage.: [answer-twice, bad-answer, bad-answers, bad-choice, bad-set, empty-answer, flag-needs-value, is-a-flow, missing-answer, not-text, too-large, unknown-cause,
  unknown-command, unknown-flag, unknown-flow, unknown-key, unknown-language, unknown-layout, unreadable, wrong-arguments, yes-needs]
view.: [backup, broken-here, change-step, change-unfinished, changed, checked, context, file-cut, fill-in, fix, host, lines, lines-between, more, plan, plan-commands,
  step, target, target-host, verify, why]
