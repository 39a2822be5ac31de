- id: helm.cert-manager-missing
  severity: fail
  title: {en: 'The chart needs cert-manager, which is not installed', zh: 该 chart 需要 cert-manager，但它尚未安装}
  why:
    en: Unless you bring your own certificate or end TLS outside, Rancher's chart asks cert-manager for one, through the kind Issuer.
    zh: 除非你自备证书或在外部终止 TLS，否则 Rancher 的 chart 会通过 Issuer 对象向 cert-manager 申请证书。
  fix:
    - en: 'Install cert-manager with its CRDs, wait for its pods, and run the command again. Before cert-manager 1.15 the option is installCRDs=true.'
      zh: 安装 cert-manager 及其 CRD，等其 Pod 就绪后重新执行命令。cert-manager 1.15 之前的版本请使用 installCRDs=true。
      run: |
        helm repo add jetstack https://charts.jetstack.io
        {helm} install cert-manager jetstack/cert-manager -n cert-manager --create-namespace --set crds.enabled=true
    - {en: 'Or do without it: set ingress.tls.source=secret with your own certificate, or tls=external.', zh: 也可以不用它：自备证书并设置 ingress.tls.source=secret，或设置 tls=external。}
  verify: &issuer {en: 'This lists the version that the chart asks for:', zh: 此命令应列出 chart 所需的版本：, run: '{kubectl} api-versions | grep -E ''cert-?manager'''}

- id: helm.cert-manager-api-mismatch
  severity: fail
  title: {en: cert-manager does not serve the API version that the chart uses, zh: cert-manager 不提供 chart 所用的 API 版本}
  why:
    en: cert-manager has renamed its API several times, and from 1.6 serves only v1. An older chart, or "helm template", which cannot see the cluster, picks an old name.
    zh: cert-manager 多次更改过 API 名称，1.6 起只提供 v1。较旧的 chart，或看不到集群的“helm template”，会选用旧的名称。
  fix:
    - {en: 'Set certmanager.version in Rancher''s chart to the version installed. If the chart is too old to know v1, use a newer Rancher or cert-manager 1.5.', zh: 在 Rancher 的 chart 中把 certmanager.version 设为已安装的版本。如果 chart 太旧、不支持 v1，请使用更新的 Rancher 或 cert-manager 1.5。}
  verify: *issuer

- id: helm.kube-version
  severity: fail
  symptom-of: [helm.template-kube-version]
  title: {en: The chart does not support this Kubernetes version, zh: 该 chart 不支持当前的 Kubernetes 版本}
  why:
    en: Each Rancher release has a newest Kubernetes that it runs on, and RKE2 and K3s install their latest unless told otherwise.
    zh: 每个 Rancher 版本都有其支持的最高 Kubernetes 版本，而 RKE2 和 K3s 默认会安装最新版。
  fix:
    - en: 'Use a newer Rancher. The last patch of 2.6 runs on Kubernetes up to 1.24, 2.7 up to 1.27, 2.8 up to 1.28, and 2.9 up to 1.30. Each later one goes one further, to 2.15 with 1.36.'
      zh: 请使用更新的 Rancher。各版本最新补丁支持的最高 Kubernetes 为：2.6→1.24，2.7→1.27，2.8→1.28，2.9→1.30，2.10→1.31，2.11→1.32，2.12→1.33，2.13→1.34，2.14→1.35，2.15→1.36。
    - {if: not-installed, en: 'Or take an older release of RKE2 or K3s. Once it has started, a cluster cannot be downgraded.', zh: 或者改用较旧的 RKE2 或 K3s 版本。集群一旦启动就无法降级。}
    - unless: not-installed
      en: Or build the cluster again with an older release (INSTALL_RKE2_VERSION, INSTALL_K3S_VERSION). A cluster cannot be downgraded, and editing Chart.yaml only moves the failure.
      zh: 或者用较旧的版本重建集群（INSTALL_RKE2_VERSION、INSTALL_K3S_VERSION）。集群无法降级，修改 Chart.yaml 也只是把问题推后。
  verify: {unless: walked, en: The same command with --dry-run ends without an error., zh: 同一条命令加上 --dry-run 后应无报错。}

- id: helm.template-kube-version
  severity: fail
  title: {en: '"helm template" checks against Helm''s own Kubernetes version', zh: “helm template”使用的是 Helm 内置的 Kubernetes 版本}
  why:
    en: It never asks the cluster, so the version in the error is the one built into Helm, not yours.
    zh: 它不会询问集群，所以报错中的版本是 Helm 内置的，而不是你的集群版本。
  fix:
    - {en: 'Add --kube-version with the server version that this prints, or install with "helm install" directly:', zh: 请加上 --kube-version，值取此命令输出的服务器版本；或者直接使用“helm install”：, run: '{kubectl} version'}
  verify: {en: '"helm template" prints the manifests.', zh: “helm template”能正常输出清单。}

- id: helm.psp-enabled
  severity: fail
  title: {en: 'The chart makes a PodSecurityPolicy, which Kubernetes 1.25 removed', zh: chart 会创建 PodSecurityPolicy，而 Kubernetes 1.25 已移除它}
  why:
    en: Rancher's charts from around 2.7 have it on by default.
    zh: Rancher 2.7 前后的 chart 默认启用了它。
  fix:
    - {en: Add --set global.cattle.psp.enabled=false to the command., zh: 请在命令中加上 --set global.cattle.psp.enabled=false。}
    - {en: 'If the release was installed before the cluster went to 1.25, its record still names the kind; the helm-mapkubeapis plugin removes that.', zh: 如果该 release 是在集群升级到 1.25 之前安装的，其记录中仍有这种对象；可用 helm-mapkubeapis 插件清除。}
  verify: &dry-run {en: The same command with --dry-run ends without an error., zh: 同一条命令加上 --dry-run 后应无报错。}

- id: helm.release-stuck
  severity: fail
  symptom-of: [helm.delete-hook-failed]
  title: {en: An earlier release of that name is failed or half done, zh: 同名的 release 处于失败或未完成状态}
  why:
    en: Helm keeps a record of each attempt. One that was interrupted stays "pending" or "uninstalling" and blocks the next.
    zh: Helm 会记录每一次操作。被中断的操作会一直停留在 pending 或 uninstalling 状态，并阻止后续操作。
  fix:
    - en: 'Make sure that no other Helm is at work, and look at the release:'
      zh: 确认没有其他 Helm 进程在运行，然后查看该 release：
      # Helm 3 leaves states out unless they are named, and Helm 4 has no --all.
      run: &list '{helm} list -A --deployed --failed --pending --uninstalling --uninstalled'
    - en: If it is deployed, use "helm upgrade". If it has an earlier good revision, "helm rollback" to it. If it never worked, "helm uninstall" it, with --no-hooks if that hangs, and install again.
      zh: 如果状态是 deployed，请改用“helm upgrade”；如果有更早的正常版本，请用“helm rollback”回滚；如果从未成功过，请先“helm uninstall”（卡住时加 --no-hooks）再重新安装。
  verify: {en: The same list shows it as deployed., zh: 同一条命令应显示其状态为 deployed。}

- id: helm.resource-not-owned
  severity: fail
  flow: uninstall
  title: {en: An object that the chart creates already exists, zh: chart 要创建的对象已经存在}
  why:
    en: Helm does not take over what it did not make. It is left from an earlier install, or belongs to a release with another name or namespace.
    zh: Helm 不会接管不是它创建的对象。该对象是以前安装的残留，或属于名称、命名空间不同的另一个 release。
  fix:
    - {en: 'If the error names another release, upgrade that one instead. This lists them:', zh: 如果报错提到了另一个 release，请改为升级那一个。此命令可列出全部 release：, run: *list}
    - en: Otherwise delete the leftover, or let Helm adopt it with --take-ownership (Helm 3.17 or later). Do not delete a CRD for this, since all its objects go with it.
      zh: 否则请删除残留对象，或用 --take-ownership 让 Helm 接管（需要 Helm 3.17 或更高）。不要为此删除 CRD，它的所有对象会一并消失。
  verify: *dry-run

- id: helm.set-unescaped-comma
  severity: fail
  title: {en: A --set value has commas that are not escaped, zh: --set 的值中有未转义的逗号}
  why:
    en: Helm splits --set at commas, and takes the rest of a list such as noProxy for further keys.
    zh: Helm 会在逗号处拆分 --set，把 noProxy 这类列表的其余部分当成别的键。
  fix:
    - {en: 'Write each comma as \, and put the value in single quotes, or move it to a values file.', zh: '请把每个逗号写成 \, 并用单引号括起整个值，或者把它写到 values 文件中。'}
  verify: *dry-run

- id: helm.tls-secret-missing
  severity: fail
  title: {en: The secret tls-ca or tls-rancher-ingress is missing or wrong, zh: Secret tls-ca 或 tls-rancher-ingress 缺失或内容有误}
  why:
    en: With privateCA=true Rancher's pods cannot start without tls-ca. With ingress.tls.source=secret the ingress serves a placeholder until tls-rancher-ingress exists. Both belong in cattle-system.
    zh: 设置 privateCA=true 后，没有 tls-ca，Rancher 的 Pod 就无法启动。设置 ingress.tls.source=secret 后，在 tls-rancher-ingress 创建之前 Ingress 只会返回占位证书。两者都必须位于 cattle-system。
  fix:
    - en: 'The CA''s file must be named cacerts.pem:'
      zh: CA 文件的名称必须是 cacerts.pem：
      run: '{kubectl} -n cattle-system create secret generic tls-ca --from-file=cacerts.pem'
    - en: 'The certificate goes first in tls.crt, then its intermediates, and the key must be its own. If cert-manager is to make this secret, read cert-manager''s log instead.'
      zh: tls.crt 中先放服务器证书，再放中间证书，私钥必须与之匹配。如果该 Secret 应由 cert-manager 生成，请改为查看 cert-manager 的日志。
      run: '{kubectl} -n cattle-system create secret tls tls-rancher-ingress --cert=tls.crt --key=tls.key'
  verify: {en: 'This lists those that your values need:', zh: 此命令应列出你的配置所需的 Secret：, run: '{kubectl} -n cattle-system get secret tls-ca tls-rancher-ingress'}

- id: helm.delete-hook-failed
  severity: fail
  flow: uninstall
  title: {en: The uninstall fails in the chart's clean-up job, zh: 卸载在 chart 的清理任务中失败}
  why:
    en: The job cannot pull its image offline, cannot be created in a Terminating namespace, or fails to remove another release.
    zh: 该任务在离线环境中拉不到镜像、无法在 Terminating 的命名空间中创建，或者没能删除另一个 release。
  fix:
    - en: 'Skip the job. What it would have removed stays; for Rancher, uninstall fleet and rancher-webhook yourself. For Longhorn, read its job''s log first, since it guards your data.'
      zh: 可以跳过该任务，但它本应删除的内容会保留；Rancher 需要你自行卸载 fleet 和 rancher-webhook。Longhorn 请先查看任务日志，因为它是在保护你的数据。
      run: '{helm} uninstall {release} -n {namespace} --no-hooks'
  verify: {en: 'This no longer lists the release:', zh: 此命令不应再列出该 release：, run: *list}

- id: crd.terminating
  severity: fail
  flow: uninstall
  symptom-of: [webhook.unreachable]
  title: {en: A CRD from an earlier install is still being deleted, zh: 以前安装的 CRD 仍在删除中}
  why:
    en: A CRD goes only after all its objects, and these wait for finalizers of a program that was uninstalled first. Until then no new ones can be made.
    zh: CRD 要等它的所有对象消失后才会删除，而这些对象在等待已被卸载的程序清除 finalizer。在此之前无法创建新的对象。
  fix:
    - en: 'List its objects, and remove the finalizers of the program that is gone from them. Do not remove the CRD''s own finalizer, which would leave the objects in etcd.'
      zh: 列出它的对象，并从这些对象上移除已不存在的程序的 finalizer。不要移除 CRD 自身的 finalizer，那会把对象遗留在 etcd 中。
      run: '{kubectl} get {crd} -A -o custom-columns=NS:.metadata.namespace,NAME:.metadata.name,HELD:.metadata.finalizers'
  verify: {en: 'This says NotFound:', zh: 此命令应提示 NotFound：, run: '{kubectl} get crd {crd}'}

- id: namespace.terminating
  severity: fail
  flow: namespace
  symptom-of: [namespace.apiservice-unavailable, namespace.content-finalizers, namespace.metadata-finalizer, webhook.unreachable, helm.delete-hook-failed]
  title: {en: The namespace is being deleted, zh: 命名空间正在删除中}
  why:
    en: Nothing can be created in a Terminating namespace. It normally goes within a minute or two.
    zh: 处于 Terminating 状态的命名空间中无法创建任何对象。正常情况下它会在一两分钟内消失。
  fix:
    - en: 'Wait for it to go, then run your command again. If it stays, see what holds it:'
      zh: 等它消失后重新执行你的命令。如果一直不消失，请查看是什么卡住了它：
      run: heeler run namespace --set namespace={namespace}
  verify: {en: 'This says NotFound:', zh: 此命令应提示 NotFound：, run: '{kubectl} get namespace {namespace}'}

- id: helm.not-installed
  severity: fail
  title: {en: Helm 3.2 or later was not found, zh: 没有找到 3.2 或更高版本的 Helm}
  why:
    en: Helm is the program that installs Rancher's chart. It is one file, and does not come with RKE2 or K3s.
    zh: Helm 是用来安装 Rancher chart 的程序。它只有一个文件，RKE2 和 K3s 都不自带。
  fix:
    - en: 'Download it for this machine from github.com/helm/helm/releases, copy it here, and unpack it:'
      zh: 请从 github.com/helm/helm/releases 下载适合本机的版本，复制到本机后解压：
      run: sudo tar -xzf helm-v*.tar.gz -C /usr/local/bin --strip-components=1 --wildcards '*/helm'
  verify: {en: 'This prints its version:', zh: 此命令应输出其版本：, run: helm version --short}

- id: helm.chart-unusable
  severity: fail
  title: {en: The file is not the chart that is needed, zh: 该文件不是所需的 chart}
  why:
    en: A chart is a small .tgz that tells Helm what to install. A download that was cut short, an error page or an archive of images is not one.
    zh: chart 是一个很小的 .tgz 文件，用来告诉 Helm 要安装什么。没下载完的文件、错误页面或镜像压缩包都不是 chart。
  fix:
    - unless: cert-manager
      en: 'On a machine with internet access, fetch it with --version and the version of your images, and copy it here:'
      zh: 请在能上网的机器上下载（用 --version 指定与镜像一致的版本），再复制到本机：
      run: helm pull rancher --repo https://releases.rancher.com/server-charts/stable
    - if: cert-manager
      en: 'On a machine with internet access, fetch it and copy it here:'
      zh: 请在能上网的机器上下载，再复制到本机：
      run: helm pull cert-manager --repo https://charts.jetstack.io
  verify: &again {en: Check again., zh: 重新检查。}

- id: helm.repository-unreachable
  severity: fail
  title: {en: The chart repository cannot be read, zh: 无法读取 chart 仓库}
  why:
    en: An online install fetches the chart from there, and the nodes pull their images from the internet too.
    zh: 在线安装需要从该仓库获取 chart，各节点也要从互联网拉取镜像。
  fix:
    - {en: 'Behind a proxy, set HTTPS_PROXY and resume. Otherwise use a mirror that you can reach, or install offline.', zh: 如需经代理上网，请设置 HTTPS_PROXY 后继续；否则请改用能访问的镜像源，或离线安装。}
  verify: *again

- id: helm.version-not-published
  severity: fail
  title: {en: The repository does not have that version, zh: 仓库中没有该版本}
  why:
    en: The stable repository has only some releases, and later patches of an older line may be for customers alone.
    zh: stable 仓库只收录部分版本，旧系列的后续补丁也可能只向付费客户提供。
  fix:
    - {en: 'Choose one from the list, or use another repository.', zh: 请从列表中选择，或改用其他仓库。}
  verify: *again

- id: helm.command-not-found
  severity: fail
  title: {en: The text has no Helm command for Rancher, zh: 文本中没有安装 Rancher 的 Helm 命令}
  why:
    en: heeler looks for "helm install", "helm upgrade" or "helm template" with a chart named rancher.
    zh: heeler 查找的是 chart 名为 rancher 的“helm install”“helm upgrade”或“helm template”命令。
  fix:
    - {en: 'Paste the whole command, from the word helm to its last option.', zh: 请粘贴完整的命令，从 helm 一直到最后一个参数。}
  verify: *again

- id: helm.values-syntax
  severity: fail
  title: {en: The values file is not valid YAML, zh: values 文件不是有效的 YAML}
  why:
    en: Helm refuses it too. YAML needs a plain colon and a space after each key, spaces rather than tabs, and equal indentation for keys that belong together.
    zh: Helm 同样会拒绝它。YAML 要求每个键后面是英文冒号加空格，用空格而不是制表符缩进，同级的键缩进一致。
  fix:
    - {en: 'Fix the line that is named, or the one before it.', zh: 请修正报错所指的那一行或其上一行。}
  verify: *again

- id: helm.values-wrong
  severity: fail
  title: {en: Rancher will not work with these values, zh: 按这些配置值，Rancher 无法正常工作}
  why:
    en: Helm accepts any value in silence. The fault shows much later, when a node does not register.
    zh: Helm 对任何配置值都不会报错，问题要到节点注册不上时才暴露。
  fix:
    - {if: by-hand, en: 'Correct it in the values of the release. This prints them:', zh: 请在该 release 的配置值中改正。此命令可输出这些值：, run: '{helm} get values rancher -n cattle-system -o yaml'}
    - &let-heeler {unless: by-hand, en: 'Correct them, or let heeler write the values from your answers:', zh: 请改正这些值，或让 heeler 根据你的回答生成配置：, run: '{heeler} run rancher'}
  verify: *again

- id: helm.values-doubtful
  severity: warn
  title: {en: Some values may not do what you expect, zh: 部分配置值的效果可能与预期不同}
  why:
    en: They are right in some set-ups, and a common slip in others.
    zh: 这些写法在某些环境中没有问题，在另一些环境中却是常见的错误。
  fix:
    - *let-heeler
  verify: *again
