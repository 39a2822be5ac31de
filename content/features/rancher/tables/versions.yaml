# What Rancher's chart allows and takes, read from chart/ at every release tag of rancher/rancher.

# The Kubernetes that a chart refuses, with all later ones (its kubeVersion). A row holds until the next.
kubernetes:
  # Most charts of 2.5 set no limit, but that Rancher uses extensions/v1beta1, which Kubernetes 1.22 lacks.
  - {from: 2.5.0, below: '1.22'}
  - {from: 2.5.5, below: '1.20'}
  - {from: 2.5.6, below: '1.22'}
  - {from: 2.6.0, below: '1.22'}
  - {from: 2.6.3, below: '1.23'}
  - {from: 2.6.4, below: '1.24'}
  - {from: 2.6.7, below: '1.25'}
  - {from: 2.7.2, below: '1.26'}
  - {from: 2.7.5, below: '1.27'}
  - {from: 2.7.11, below: '1.28'}
  - {from: 2.8.3, below: '1.29'}
  - {from: 2.9.0, below: '1.31'}
  - {from: 2.10.0, below: '1.32'}
  - {from: 2.11.0, below: '1.33'}
  - {from: 2.12.0, below: '1.34'}
  - {from: 2.13.0, below: '1.35'}
  - {from: 2.14.0, below: '1.36'}
  - {from: 2.15.0, below: '1.37'}

# The last community release of each line, oldest first. Later tags are for Rancher Prime, and count only when named in full.
# Nothing is known of a later line.
releases: [2.5.17, 2.6.14, 2.7.10, 2.8.5, 2.9.3, 2.10.3, 2.11.3, 2.12.3, 2.13.3, 2.14.3, 2.15.0]

# From this release the chart's ingress.includeDefaultExtraAnnotations is false, and ingress-nginx's long timeouts go with it.
short-timeouts: {from: 2.14.0}
# From 2.7.5 the chart asks the cluster whether it has PodSecurityPolicy.
psp-by-default: {from: 2.7.2, before: 2.7.5}
agent-tls-mode: {from: 2.8.6}
strict-by-default: {from: 2.9.0}
# Before this, only rancherImage moves the server's own image.
registry-moves-image: {from: 2.12.3}
ingress-class: {from: 2.6.7}

# The line of cert-manager to install, by Kubernetes version, from cert-manager.io/docs/releases. A row holds until the next.
cert-manager:
  - {from: '1.18', line: '1.7'}
  - {from: '1.22', line: '1.12'}
  - {from: '1.29', line: '1.18'}
  - {from: '1.31', line: '1.19'}
  - {from: '1.32', line: '1.20'}
  - {from: '1.36', line: '1.21'}
