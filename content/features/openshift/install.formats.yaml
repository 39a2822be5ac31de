ocp-machines:
  hint: {en: Give all or workers., zh: 请填写 all 或 workers。}
ocp-media:
  hint: {en: 'Give iso, pxe or typed.', zh: 请填写 iso、pxe 或 typed。}
ocp-storage:
  hint: {en: 'Give nfs, claim or later.', zh: 请填写 nfs、claim 或 later。}
ocp-export:
  pattern: '^[A-Za-z0-9][A-Za-z0-9.-]*:(/[\w@+-][\w.@+-]*)+/?$'
  hint: {en: 'An export looks like 192.0.2.7:/export/registry.', zh: 'NFS 导出目录的写法如 192.0.2.7:/export/registry。'}
ocp-claim:
  pattern: '^[a-z0-9]([-a-z0-9.]{0,200}[a-z0-9])?$'
  lower: true
  hint: {en: 'A claim''s name has letters, digits, "-" and ".".', zh: PVC 的名称只能包含字母、数字、“-”和“.”。}
ocp-size:
  pattern: '^[1-9]\d{0,4}[GT]i$'
  hint: {en: A size looks like 100Gi or 1Ti., zh: 容量的写法如 100Gi 或 1Ti。}
ocp-user:
  pattern: '^[A-Za-z0-9][\w.@-]{0,62}$'
  hint: {en: 'A user name has letters, digits and . _ @ -', zh: 用户名只能包含字母、数字以及 . _ @ -}
