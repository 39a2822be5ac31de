# A phase that lasts longer than usual is taken to be stuck. Its causes end the wait early when
# bootstrap's journal shows one; any other error there is routine while a cluster starts.
# openshift-install waits 20 minutes for the API and then up to 45 for the rest. The first three times are estimates.
phases:
  boot: {usual: 20m}
  release:
    usual: 25m
    causes: [registry.image-missing, registry.plain-http, registry.public-pull, registry.unauthorized, registry.untrusted-ca,
      registry.wrong-architecture, ocp.pull-secret-invalid, ocp.node-no-nameserver, dns.unresolved, tls.no-san, tls.hostname-mismatch,
      tls.unknown-authority, net.proxy-bypass-missing]
  masters: {usual: 25m, causes: &later [ocp.stale-install-dir, ocp.dns-record-missing]}
  api: {usual: 20m, causes: *later}
  control-plane: {usual: 45m, causes: *later}
  handover: {usual: 45m, causes: *later}

# How a reinstalled master gets back into etcd. {rebuilt} and {healthy} are addresses, the -node values node names.
# The operator's quorum check came to 4.8 to 4.11 in patch releases, so all of those get the guard's steps.
etcd-repair:
  - title: bootstrap.etcd-backup
    before: '4.4'
    run: ssh core@{healthy} sudo /usr/local/bin/etcd-snapshot-backup.sh ./assets/backup/snapshot.db
  - title: bootstrap.etcd-remove
    before: '4.4'
    run: ssh core@{healthy} sudo -E /usr/local/bin/etcd-member-remove.sh etcd-member-{rebuilt-node}
  - title: bootstrap.etcd-add
    before: '4.4'
    run: ssh core@{rebuilt} sudo -E /usr/local/bin/etcd-member-add.sh {healthy} etcd-member-{rebuilt-node}
  - title: bootstrap.etcd-backup
    from: '4.4'
    run: ssh core@{healthy} sudo /usr/local/bin/cluster-backup.sh /home/core/assets/backup
  - title: bootstrap.etcd-list
    from: '4.4'
    run: '{kubectl} -n openshift-etcd exec etcd-{healthy-node} -c etcdctl -- etcdctl member list -w table'
  - title: bootstrap.etcd-remove
    from: '4.4'
    run: '{kubectl} -n openshift-etcd exec etcd-{healthy-node} -c etcdctl -- etcdctl member remove {member-id}'
  - title: bootstrap.etcd-guard-off
    from: '4.8'
    run: |
      {kubectl} patch etcd/cluster --type=merge -p '{"spec":{"unsupportedConfigOverrides":{"useUnsupportedUnsafeNonHANonProductionUnstableEtcd":true}}}'
  - title: bootstrap.etcd-secrets
    from: '4.4'
    run: '{kubectl} -n openshift-etcd delete secret etcd-peer-{rebuilt-node} etcd-serving-{rebuilt-node} etcd-serving-metrics-{rebuilt-node}'
  - title: bootstrap.etcd-redeploy
    from: '4.4'
    run: |
      {kubectl} patch etcd/cluster --type=merge -p '{"spec":{"forceRedeploymentReason":"rejoin-'"$(date +%s)"'"}}'
  - title: bootstrap.etcd-guard-on
    from: '4.8'
    run: |
      {kubectl} patch etcd/cluster --type=merge -p '{"spec":{"unsupportedConfigOverrides":{"useUnsupportedUnsafeNonHANonProductionUnstableEtcd":null}}}'
