- id: ocp.mirror-commands
  severity: info
  title: {en: How to fill the mirror without losing progress, zh: 如何同步镜像而不丢失进度}
  why:
    en: A release is many gigabytes, and the copy often breaks off. The same command run again skips what has arrived.
    zh: 一个发行版本有很多 GB，复制经常中断。重新执行同一条命令会跳过已完成的部分。
  fix:
    - en: Never empty the registry or the download folder between tries. Run it in tmux or screen, so that a dropped connection does not end it.
      zh: 重试之间绝不要清空镜像仓库或下载目录。请在 tmux 或 screen 中执行，以免连接断开导致中止。

- id: ocp.mirror-login-unsaved
  severity: fail
  title: {en: 'That login works, but it is not in the pull secret', zh: 该凭据可用，但还没有写入 pull secret}
  why:
    en: The pull secret is the file of logins that oc and every node use. They find the mirror's by its exact host and port.
    zh: pull secret 是 oc 和所有节点使用的凭据文件，它们按主机名和端口精确查找镜像仓库的凭据。
  fix:
    - {en: 'Let heeler add it, or run:', zh: 可以让 heeler 添加，或执行：, run: 'podman login --authfile {path} -u {user} {registry}'}
  verify: &again {en: Check again., zh: 重新检查。}

- id: ocp.mirror-source-login-absent
  severity: warn
  title: {en: The pull secret has no login for quay.io, zh: pull secret 中没有 quay.io 的凭据}
  why:
    en: The release is copied from there, and only Red Hat's pull secret may read its components. Nodes that pull from the mirror do without.
    zh: 发行版本要从那里复制，而只有红帽的 pull secret 才能读取其组件。从镜像仓库拉取的节点则不需要它。
  fix:
    - en: For copying, use the file from console.redhat.com/openshift/install/pull-secret. Save it in place of this one, and let heeler add the mirror's login again.
      zh: 复制时请使用从 console.redhat.com/openshift/install/pull-secret 下载的文件。用它替换当前文件，再让 heeler 重新添加镜像仓库的凭据。
  verify: *again

- id: ocp.mirror-ca-unplanned
  severity: warn
  title: {en: The plan does not name this CA, zh: 规划文件中没有指定这个 CA}
  why:
    en: install-config.yaml gets its trust bundle from the plan. Without the mirror's CA there, no node can pull.
    zh: install-config.yaml 的信任证书来自规划文件。其中没有镜像仓库的 CA，节点就无法拉取镜像。
  fix:
    - {en: 'Let heeler add it, or in {path}, under mirror, set ca to {ca}.', zh: '可以让 heeler 写入，或者在 {path} 的 mirror 下把 ca 设为 {ca}。'}
  verify: *again

- id: ocp.mirror-wrong-release
  severity: fail
  title: {en: The image under the release's name is not that release, zh: 该名称下的镜像不是所需的发行镜像}
  why:
    en: A release image lists its version and its components inside. This one has another version, or no such list.
    zh: 发行镜像内部记录着自己的版本和组件列表。这个镜像的版本不符，或者根本没有该列表。
  fix:
    - {en: 'Mirror the release again, with the same version after --from and --to-release-image.', zh: 请重新同步该发行版本，--from 和 --to-release-image 中的版本要一致。}
  verify: *again
