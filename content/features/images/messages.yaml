images.from-rancher: {en: Rancher's default registry, zh: Rancher 的默认镜像仓库}
images.from-config: {en: system-default-registry here, zh: 本机的 system-default-registry}
images.from-registries: {en: in registries.yaml, zh: 来自 registries.yaml}
images.in-this-folder: {en: in this folder, zh: 位于当前目录}
images.found-there: {en: the images are there, zh: 镜像在这里}
images.unencrypted: {en: sends the password unencrypted, zh: 密码将以明文发送}
images.bad-address:
  en: A registry's address looks like harbor.example.com, 192.0.2.10:5000 or harbor.example.com/project. It has no user name, image or tag in it.
  zh: 仓库地址的写法如 harbor.example.com、192.0.2.10:5000 或 harbor.example.com/project，其中不含用户名、镜像名或标签。
images.list-empty: {en: has no images, zh: 其中没有镜像}
images.list-too-long: {en: 'has more than {limit} images', zh: '镜像超过 {limit} 个'}
images.registries-unread: {en: 'Could not read {path}, so its mirrors and logins were not used', zh: '无法读取 {path}，因此没有使用其中的 mirror 和凭据'}
images.mirrors-applied: {en: 'Names follow the mirrors in {path}', zh: '已按 {path} 中的 mirror 转换镜像名'}
images.mirror-left-alone: {en: 'The mirror {registry} was not asked, as you have not named it', zh: '你没有指定 mirror {registry}，因此没有访问它'}
images.rewrite-invalid: {en: not a regular expression, zh: 不是有效的正则表达式}
images.rewrite-no-name: {en: 'gives "{name}", which is no image name', zh: '得到的“{name}”不是有效的镜像名'}
images.rewrite-overlaps: {en: 'another pattern also matches {name}, and either may win', zh: '另一条规则也匹配 {name}，哪条生效不确定'}
images.rewrite-ignored: {en: releases since January 2024 do not rewrite for a registry's own address, zh: 2024 年 1 月起的版本不再对仓库自身的地址应用 rewrite}
images.plain-needs-consent:
  en: 'heeler sends no password over HTTP unless you give the address as http://{registry}.'
  zh: '只有把地址写成 http://{registry}，heeler 才会通过 HTTP 发送密码。'
images.none-checked: {en: No image was looked up, zh: 未查询任何镜像}
images.login-untried: {en: 'No login was given. Unless the project is public, the nodes will need one', zh: 没有提供登录凭据。除非项目是公开的，否则节点需要凭据才能拉取}
images.checking: {en: 'Looking for {count} {count|image|images}', zh: '正在查找 {count} 个镜像'}
images.for-architecture: {en: 'Looked for the CPU architecture {architectures} only', zh: '检查的 CPU 架构：仅 {architectures}'}
images.no-list: {en: 'Without a list, only the first images that a node pulls were looked for', zh: 没有提供清单，只查找了节点最先拉取的镜像}
images.installer-only-for-rancher: {en: A cluster that you install by hand does not need it., zh: 手动安装的集群不需要它。}
images.lacks-ca: {en: It has no ca_file for this registry., zh: 其中没有该仓库的 ca_file。}
images.lacks-login: {en: It has no login for this registry., zh: 其中没有该仓库的登录凭据。}
images.by-hand:
  en: 'Where Rancher does not write registries.yaml, as on a cluster to import, this goes in it on every node:'
  zh: 如果 registries.yaml 不由 Rancher 生成（例如待导入的集群），请在每个节点的该文件中写入：
images.write-list: {en: Write the list of missing images, zh: 写入缺失镜像的清单}
images.would-replace-list: {en: That is the list being checked. Choose another name., zh: 这正是被检查的清单，请换一个文件名。}
