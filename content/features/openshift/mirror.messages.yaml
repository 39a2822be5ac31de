ocp.mirror.none: {en: 'The plan has no mirror, so the nodes pull from the internet', zh: 规划中没有镜像仓库，节点将从互联网拉取镜像}
ocp.mirror.other-minor: {en: 'The plan is for {version}. Give a release of that.', zh: '规划的版本是 {version}，请填写该版本下的某个发行版本。'}
ocp.mirror.no-secret: {en: 'No pull secret was named, so the cluster''s own login was not tried', zh: 没有指定 pull secret，因此未验证集群自己的登录凭据}
ocp.mirror.no-entry: {en: '{path} has no entry for exactly {registry}.', zh: '{path} 中没有与 {registry} 完全一致的条目。'}
ocp.mirror.line-break: {en: 'The password there ends in a line break, as "echo" without -n leaves.', zh: 其中的密码以换行结尾，这是“echo”没有加 -n 造成的。}
ocp.mirror.save-registry:
  en: 'If there is no registry yet and its host is offline, run this on a machine with internet access, and carry registry-image.tar to that host:'
  zh: 如果还没有镜像仓库，且它所在的主机无法上网，请先在能上网的机器上执行以下命令，再把 registry-image.tar 带到该主机：
ocp.mirror.start-registry:
  en: 'If there is no registry yet, this starts one on that host, with the user mirror. Offline, run it beside registry-image.tar. It needs podman and httpd-tools. Its CA is /opt/registry/certs/tls.crt. Running it again loses nothing:'
  zh: 如果还没有镜像仓库，可在该主机上执行以下命令启动一个（需要 podman 和 httpd-tools；离线时请在 registry-image.tar 所在的目录执行），用户名为 mirror，CA 为 /opt/registry/certs/tls.crt。重复执行不会丢失任何内容：
ocp.mirror.by-tag: {en: 'No installer of this version is here to give the release''s digest; going by its tag', zh: 本机没有该版本的安装程序，无法得知发行镜像的 digest，改按标签查找}
ocp.mirror.reading-release: {en: Reading the release's list of components, zh: 正在读取发行镜像中的组件列表}
ocp.mirror.no-components: {en: 'The components were not looked up, as only the release image lists them', zh: 组件列表只存在于发行镜像中，因此未查询各组件}
ocp.mirror.release: {en: 'Release {version} ({digest}) names {count} {count|component|components}', zh: '发行镜像 {version}（{digest}）包含 {count} 个组件'}
ocp.mirror.copy-directly: {en: 'If this machine has internet access:', zh: 如果本机能上网：}
ocp.mirror.copy-to-disk: {en: 'Otherwise, on one that has, with the pull secret beside it:', zh: 否则，把 pull secret 带到能上网的机器上执行：}
ocp.mirror.copy-from-disk: {en: 'Then carry the folder release-mirror here, and run:', zh: 然后把 release-mirror 目录带回本机并执行：}
ocp.mirror.add-login: {en: 'Put the login for {registry} into the pull secret, beside the others', zh: '把 {registry} 的凭据写入 pull secret，其他条目保持不变'}
