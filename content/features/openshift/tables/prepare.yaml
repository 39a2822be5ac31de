# The first OpenShift release with each behaviour.
since:
  etcd-operator: '4.4'    # Before it, etcd finds its members through DNS.
  machine-network: '4.4'  # Before it, the field is machineCIDR.
  ovn: '4.6'              # Before it, OVNKubernetes is a preview.
  digest-sources: '4.14'  # Before it, the field is imageContentSources.
  sdn-refused: '4.15'

# Each is balanced at layer 4. A health path must answer 200; without one, any answer will do.
pools:
  - {name: api, port: 6443, tls: true, health: /readyz}
  - {name: machine-config, port: 22623, tls: true, internal: true}
  - {name: ingress-http, port: 80, ingress: true}
  - {name: ingress-https, port: 443, tls: true, ingress: true}

# What a machine that boots over the network fetches first, and where packages keep it.
loaders:
  - {name: pxelinux.0, from: [/usr/share/syslinux, /usr/lib/PXELINUX]}
  - {name: ldlinux.c32, from: [/usr/share/syslinux, /usr/lib/syslinux/modules/bios], part: true}
  - {name: grubx64.efi, from: &grub [/boot/efi/EFI/redhat, /boot/efi/EFI/centos, /boot/efi/EFI/rocky, /boot/efi/EFI/almalinux]}
  - {name: grubaa64.efi, from: *grub}

# OVN-Kubernetes uses these itself.
ovn-ranges: [100.64.0.0/16, 100.88.0.0/16, 169.254.0.0/17]

# A new plan takes the first of each that is clear of the site's addresses.
pod-ranges: [10.128.0.0/14, 10.252.0.0/14, 172.24.0.0/14]
service-ranges: [172.30.0.0/16, 172.29.0.0/16, 10.251.0.0/16]

release-sources:
  - quay.io/openshift-release-dev/ocp-release
  - quay.io/openshift-release-dev/ocp-v4.0-art-dev
