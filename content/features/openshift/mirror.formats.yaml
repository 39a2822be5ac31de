mirror-release:
  pattern: '^v?4\.\d{1,2}\.\d{1,3}(-(rc|ec|fc)\.\d+)?$'
  lower: true
  hint: {en: 'Give all three numbers, such as 4.16.20.', zh: 请填写完整的三段版本号，如 4.16.20。}
mirror-architecture:
  pattern: '^(x86_64|aarch64|ppc64le|s390x)$'
  lower: true
  hint: {en: 'Give x86_64, aarch64, ppc64le or s390x.', zh: 请填写 x86_64、aarch64、ppc64le 或 s390x。}
mirror-digest:
  pattern: '^sha256:[0-9a-f]{64}$'
  lower: true
  hint: {en: 'A digest is sha256: and 64 hexadecimal digits.', zh: 'digest 的写法是 sha256: 加 64 位十六进制数。'}
