image-architectures:
  pattern: '^(any|((amd64|x86[_-]64|x64|arm64|aarch64|arm|s390x|ppc64le|riscv64|loong64)([,、; ]+|$))+)$'
  lower: true
  hint: {en: 'Give amd64 or arm64, several with commas between, or any.', zh: 请填写 amd64 或 arm64，多个用逗号分隔；不检查架构请填 any。}
image-release:
  pattern: '^v?\d+\.\d+\.\d+(-rc\d+)?[+-](rke2r|k3s)\d+$'
  lower: true
  hint: {en: 'Give it whole, such as v1.25.7+rke2r1 or v1.30.4+k3s1.', zh: 请填写完整版本，如 v1.25.7+rke2r1 或 v1.30.4+k3s1。}
image-agent-version:
  pattern: '^v?\d+\.\d+\.\d+(-[a-z0-9.-]+)?$'
  lower: true
  hint: {en: 'Rancher''s version looks like v2.7.3.', zh: Rancher 版本的写法如 v2.7.3。}
image-layers:
  hint: {en: Give yes or no., zh: 请填写 yes 或 no。}
