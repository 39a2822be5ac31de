- id: schedule.port-taken
  severity: fail
  title: {en: A pod's host port is taken on every node that would fit, zh: 所有合适的节点上，Pod 所需的主机端口都已被占用}
  why:
    en: Only one pod on a node can have a given host port. Routers and ingress controllers use them, so each replica needs a node of its own.
    zh: 同一节点上，一个主机端口只能分给一个 Pod。router 和 Ingress 控制器都使用主机端口，因此每个副本需要单独的节点。
  fix:
    - en: 'Add nodes that the pod may run on, or lower its replicas. If another workload has the port, this shows which:'
      zh: '请增加该 Pod 可以运行的节点，或减少副本数。如果端口被其他工作负载占用，此命令可以找出它：'
      run: "{kubectl} get pods -A -o custom-columns='NAMESPACE:.metadata.namespace,POD:.metadata.name,NODE:.spec.nodeName,PORTS:.spec.containers[*].ports[*].hostPort' | grep '[0-9]$'"
  verify: {en: 'The pod is no longer listed:', zh: 此命令不应再列出该 Pod：, run: '{kubectl} get pods -A --field-selector=status.phase=Pending'}

- id: webhook.ca-bundle-stale
  severity: fail
  title: {en: A webhook's certificate does not match the CA in its configuration, zh: webhook 的证书与其配置中的 CA 不匹配}
  why:
    en: The webhook's own program writes that CA, as cert-manager's cainjector does, a minute or so after an install. It has nothing to do with Rancher's certificate.
    zh: 该 CA 由 webhook 所属的程序自己写入（例如 cert-manager 的 cainjector），通常在安装后一分钟左右完成。它与 Rancher 的证书无关。
  fix:
    - en: 'Wait a minute and try again. If it lasts, see that all of that program''s pods are ready, and restart them so that they write the CA again:'
      zh: '请等一分钟后重试。如果问题依旧，请确认该程序的 Pod 都已就绪，并重启它们以重新写入 CA：'
      run: '{kubectl} get pods -n {service-namespace}'
  verify: {en: The request that failed goes through., zh: 之前失败的请求可以成功执行。}

- id: helm.release-absent
  severity: fail
  title: {en: Helm has no deployed release of that name to upgrade, zh: Helm 中没有可升级的同名已部署 release}
  why:
    en: The name or the namespace is another, or it was installed from templates, of which Helm keeps no record. A first install that failed gives the same error.
    zh: 可能是名称或命名空间不对，也可能它是用模板安装的，Helm 没有相应记录。首次安装失败时也会出现同样的错误。
  fix:
    - en: 'Find the release, and upgrade it under the name and namespace shown:'
      zh: '先找到该 release，再用显示的名称和命名空间升级：'
      run: '{helm} list --all-namespaces --deployed --failed --pending'
    - en: If it is not listed but runs, it came from "helm template". Upgrade it the same way, with kubectl apply.
      zh: 如果没有列出但它确实在运行，说明它来自“helm template”。请用同样的方式，通过 kubectl apply 升级。
  verify: {en: The upgrade goes through., zh: 升级可以成功执行。}
