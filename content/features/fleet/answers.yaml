# Every flow that uses-ssh has these.
- key: ssh-config
  optional: true
  about: {en: An OpenSSH configuration file to use instead of ~/.ssh/config, zh: 用来代替 ~/.ssh/config 的 OpenSSH 配置文件}
- key: ssh-user
  optional: true
  format: ssh-user
  about: {en: 'The account for nodes listed without one. Without it, ssh''s choice, or core for OpenShift', zh: 列表中未写账号的节点所用的账号。未指定时由 ssh 决定，OpenShift 为 core}
- key: sudo
  default: 'yes'
  format: sudo
  about: {en: 'Whether to use sudo on the nodes: yes or no', zh: 是否在节点上使用 sudo：yes 或 no}
- key: sudo-password
  optional: true
  about: {en: 'The password for sudo, the same on every node. Without it, heeler asks on a terminal', zh: sudo 的密码（各节点相同）。未指定时，heeler 会在终端中询问}
