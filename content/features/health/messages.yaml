health.not-ready-for: {en: '{name} has not been ready for {time}.', zh: '{name} 已有 {time} 未就绪。'}
health.because-of: {en: 'That follows from the fault of {object}.', zh: '这是由 {object} 的故障引起的。'}
health.no-proxy-pod: {en: 'Other nodes have a kube-proxy pod, and {node} has none.', zh: '其他节点都有 kube-proxy Pod，而 {node} 没有。'}
health.lease-stale: {en: 'Its lease was last renewed {time} ago.', zh: '它的租约最后一次续期是在 {time} 之前。'}
health.scheduler-silent: {en: 'The scheduler {name} has not looked at the pod.', zh: '调度器 {name} 尚未处理该 Pod。'}
health.terminating-for: {en: 'Its grace period ended {time} ago.', zh: '它的宽限期已在 {time} 之前结束。'}
health.command: {en: 'The container {container} cannot run its command ({program}).', zh: '容器 {container} 无法执行其命令（{program}）。'}
health.image: {en: 'The container {container} needs {image}.', zh: '容器 {container} 需要镜像 {image}。'}
health.pull-secret-missing: {en: 'The registry wants a login, and the imagePullSecret {name} does not exist.', zh: '镜像仓库要求登录，而 imagePullSecret {name} 不存在。'}
health.no-memory-limit: {en: 'The container {container} has no memory limit, so its node ran out.', zh: '容器 {container} 没有内存限制，说明是节点内存耗尽。'}
health.memory-limit: {en: 'The container {container} was killed at its {limit} memory limit, and has restarted {count} {count|time|times}.', zh: '容器 {container} 因达到 {limit} 的内存限制被终止，已重启 {count} 次。'}
health.exits: {en: 'The container {container} exits with code {code}, and has restarted {count} {count|time|times}.', zh: '容器 {container} 以退出码 {code} 退出，已重启 {count} 次。'}
health.mount: {en: 'The container {container} is refused at {path}, where the volume {volume} is mounted.', zh: '容器 {container} 访问 {path} 被拒绝，该处挂载的是卷 {volume}。'}
health.probe-protocol: {en: 'The probe speaks {protocol} to port {port}, which answers in another protocol.', zh: '探针用 {protocol} 访问端口 {port}，而该端口使用的是其他协议。'}
health.probe-port: {en: 'The probe asks port {port}, and the container declares {declared}.', zh: '探针访问的是端口 {port}，而容器声明的是 {declared}。'}
health.probe-path: {en: 'The probe asks for the path {path}, which the container does not have.', zh: '探针访问的路径 {path} 在容器中不存在。'}
health.probe-timeout: {en: 'The container does not answer within the probe''s timeout of {seconds} s.', zh: '容器未能在探针的超时时间（{seconds} 秒）内应答。'}
health.probe-delay: {en: 'With its delay and its retries, the probe gives the container about {seconds} s to start answering.', zh: '算上初始延迟和重试，探针只给容器约 {seconds} 秒的启动时间。'}
health.no-node-matches: {en: 'No node matches {wanted}.', zh: '没有节点满足 {wanted}。'}
health.no-node-has-label: {en: 'No node has the label {label}.', zh: '没有节点带有标签 {label}。'}
health.other-label-values: {en: 'The pod selects {label}, and the nodes have {values}.', zh: 'Pod 选择的是 {label}，而各节点上的值是 {values}。'}
health.cordoned: {en: '{node} is cordoned.', zh: '{node} 已被设为不可调度。'}
health.tainted: {en: '{node} has the taint {taint}.', zh: '{node} 带有污点 {taint}。'}
health.cpu-free: {en: 'The pod requests {wanted} CPU, and {node}, the nearest, has {free} free.', zh: 'Pod 请求 {wanted} CPU，而最接近的节点 {node} 只剩 {free}。'}
health.memory-free: {en: 'The pod requests {wanted} of memory, and {node}, the nearest, has {free} free.', zh: 'Pod 请求 {wanted} 内存，而最接近的节点 {node} 只剩 {free}。'}
health.host-port-taken: {en: 'On {node}, {pod} has the host port {port}.', zh: '在 {node} 上，主机端口 {port} 已被 {pod} 占用。'}
health.avoids: {en: 'The pod may not share a {topology} with pods that match {selector}, such as {pod}.', zh: '该 Pod 不能与匹配 {selector} 的 Pod（如 {pod}）位于同一个 {topology}。'}
health.claim-missing: {en: 'It names the claim {name}.', zh: '它引用的 PVC 是 {name}。'}
health.volume-gone: {en: 'Its volume {volume} no longer exists.', zh: '它的存储卷 {volume} 已不存在。'}
health.no-default-class: {en: 'The claim names no class, and the cluster gave it no default. Its classes: {classes}.', zh: '该 PVC 未指定存储类，集群也没有为它设置默认存储类。现有的存储类：{classes}。'}
health.class-missing: {en: 'The claim names the class {class}. The cluster has: {classes}.', zh: '该 PVC 指定的存储类是 {class}，而集群中有：{classes}。'}
health.provisioner: {en: 'The class {class} uses {provisioner}.', zh: '存储类 {class} 使用的是 {provisioner}。'}
health.provisioner-silent: {en: '{provisioner} has not answered in {time}.', zh: '{provisioner} 在 {time} 内没有任何响应。'}
health.no-volume: {en: 'There is no volume for {name}.', zh: '没有对应 {name} 的存储卷。'}
health.volume-taken: {en: 'The volume {volume} is {state}, for {claim}.', zh: '存储卷 {volume} 处于 {state} 状态，属于 {claim}。'}
health.volume-class: {en: 'The claim wants the class {wanted}, and the volume {volume} has {has}.', zh: 'PVC 需要存储类 {wanted}，而存储卷 {volume} 的是 {has}。'}
health.volume-size: {en: 'The claim wants the size {wanted}, and the volume {volume} has {has}.', zh: 'PVC 需要 {wanted} 的容量，而存储卷 {volume} 只有 {has}。'}
health.volume-access: {en: 'The claim wants the access mode {wanted}, and the volume {volume} has {has}.', zh: 'PVC 需要访问模式 {wanted}，而存储卷 {volume} 的是 {has}。'}
health.volume-mode: {en: 'The claim wants the volume mode {wanted}, and the volume {volume} has {has}.', zh: 'PVC 需要卷模式 {wanted}，而存储卷 {volume} 的是 {has}。'}
health.volume-selector: {en: 'The volume {volume} lacks the labels of the claim''s selector, {selector}.', zh: '存储卷 {volume} 不具备 PVC 的选择器 {selector} 所要求的标签。'}
health.quota: {en: 'The quota {name} allows {limit}; {used} is used, and each pod needs {requested}.', zh: '配额 {name} 的上限是 {limit}，已使用 {used}，而每个 Pod 需要 {requested}。'}
health.budget: {en: 'It wants {total} healthy {total|pod|pods}, and has {count}.', zh: '它要求 {total} 个健康的 Pod，目前有 {count} 个。'}
health.service-absent: {en: 'The Service {service} does not exist.', zh: 'Service {service} 不存在。'}
health.service-lacks-port: {en: 'The Service {service} has no port {port}; it has {ports}.', zh: 'Service {service} 没有端口 {port}，它的端口是 {ports}。'}
health.service-no-pod: {en: 'The Service {service} has no ready pod.', zh: 'Service {service} 没有就绪的 Pod。'}
health.service-misspelt: {en: 'There is no Service {name}, but there is {existing}.', zh: '不存在 Service {name}，但存在 {existing}。'}
health.label-differs: {en: 'The selector wants {label}={wanted}, and the pods of {workload} have {label}={has}.', zh: '选择器要求 {label}={wanted}，而 {workload} 的 Pod 上是 {label}={has}。'}
health.other-protocol: {en: 'The Service sends {protocol} to port {port}, and the pod declares {declared}.', zh: 'Service 向端口 {port} 发送 {protocol}，而 Pod 声明的是 {declared}。'}
health.other-port: {en: 'The Service''s target port is {port}, and the pod declares {declared}.', zh: 'Service 的目标端口是 {port}，而 Pod 声明的是 {declared}。'}
health.expired: {en: 'It expired on {date}.', zh: '它已于 {date} 过期。'}
health.expires: {en: 'It expires on {date}, in {count} {count|day|days}.', zh: '它将于 {date} 过期，还剩 {count} 天。'}
health.only-namespace: {en: 'Of the namespaces, only {namespace} was looked at', zh: '只检查了命名空间 {namespace}'}
health.looked-at: {en: 'Read {count} {count|pod|pods}, with their workloads, Services and claims', zh: '已读取 {count} 个 Pod 及其工作负载、Service 和 PVC'}
health.forbidden: {en: 'This account may not list: {kinds}', zh: '当前账号无权列出：{kinds}'}
