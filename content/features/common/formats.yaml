namespace-name:
  pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$'
  lower: true
  hint:
    en: A namespace's name has letters, digits and "-", at most 63 of them, and starts and ends with a letter or digit.
    zh: 命名空间的名称只能包含字母、数字和“-”，最多 63 个字符，并且以字母或数字开头和结尾。
distribution:
  pattern: '^(rke2|k3s|rke1|openshift)$'
  lower: true
  hint: {en: 'Give rke2, k3s, rke1 or openshift.', zh: 请填写 rke2、k3s、rke1 或 openshift。}
node-role:
  pattern: '^((server|agent|etcd|control-?plane|worker|master|bootstrap)([,、; ]+|$))+$'
  lower: true
  hint:
    en: Give server or agent; or Rancher's etcd, controlplane and worker, with commas between; or OpenShift's bootstrap, master or worker.
    zh: 请填写 server 或 agent；或 Rancher 的 etcd、controlplane、worker（用逗号分隔）；或 OpenShift 的 bootstrap、master、worker。
release:
  pattern: '^v?[1-9]\d{0,2}\.\d{1,3}(\.\d{1,3})?([-+][\w.+-]+)?$'
  lower: true
  hint: {en: 'A version looks like 1.30, v1.30.4+rke2r1 or 4.14.', zh: 版本号的写法如 1.30、v1.30.4+rke2r1 或 4.14。}
cni:
  pattern: '^(canal|calico|cilium|flannel|ovn|sdn|none)$'
  lower: true
  hint:
    en: Give canal, calico, cilium or flannel; ovn or sdn for OpenShift; or none for any other plugin.
    zh: 请填写 canal、calico、cilium 或 flannel；OpenShift 填 ovn 或 sdn；其他插件填 none。
address-ranges:
  pattern: '^([0-9a-f.:]+/\d{1,3}([,、; ]+|$))+$'
  lower: true
  hint: {en: 'A range looks like 10.42.0.0/16. For dual stack, give two with a comma between.', zh: 网段的写法如 10.42.0.0/16。双栈请填写两个，用逗号分隔。}
duration:
  pattern: '^(0|(\d{1,4}[hms])+)$'
  lower: true
  hint: {en: 'A length of time looks like 90s, 10m or 1h.', zh: 时长的写法如 90s、10m 或 1h。}
situation:
  hint: {en: 'Give new, hangs or import.', zh: 请填写 new、hangs 或 import。}
