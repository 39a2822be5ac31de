- id: workload.crash-loop
  severity: fail
  title: {en: 'A container keeps exiting', zh: '容器反复退出'}
  why:
    en: 'The kubelet starts it again after longer and longer pauses. The reason is in the last lines that it wrote.'
    zh: 'kubelet 会以越来越长的间隔重启它。原因在它最后输出的几行日志里。'
  fix:
    - en: 'Read the log of its last run, and fix what that names:'
      zh: '查看它上一次运行的日志，并解决其中提到的问题：'
      run: '{kubectl} logs pod/{pod} -c {container} -n {namespace} --previous'
  verify: &pods {en: 'The pods are Running, with all containers ready:', zh: '各 Pod 应处于 Running 状态且所有容器就绪：', run: '{kubectl} get pods -n {namespace}'}

- id: workload.oom-killed
  severity: fail
  title: {en: 'A container was killed for want of memory', zh: '容器因内存不足被终止'}
  why:
    en: 'The kernel kills a container that goes over its memory limit, without a word in its log.'
    zh: '容器超过内存限制时会被内核直接终止，日志中不会留下任何提示。'
  fix:
    - en: 'Raise resources.limits.memory of {container}, or have the program use less:'
      zh: '调高 {container} 的 resources.limits.memory，或让程序少用内存：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.command-not-found
  severity: fail
  title: {en: 'A container''s command does not exist or cannot be run', zh: '容器的命令不存在或无法执行'}
  why:
    en: 'The command is misspelt, is not in this image, or is not executable.'
    zh: '命令拼写有误、不在该镜像中，或没有执行权限。'
  fix:
    - en: 'Correct command or image of {container}. Without a command, the image runs its own:'
      zh: '请改正 {container} 的 command 或 image。不写 command 时会运行镜像自带的命令：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.config-missing
  severity: fail
  title: {en: 'A pod needs a Secret, ConfigMap or key that does not exist', zh: 'Pod 所需的 Secret、ConfigMap 或其中的键不存在'}
  why:
    en: 'It must be in the pod''s own namespace. The pod starts by itself once it is there.'
    zh: '它必须位于 Pod 所在的命名空间。补上之后 Pod 会自动启动。'
  fix:
    - en: 'Create it, or correct its name in the workload. These exist:'
      zh: '请创建它，或改正工作负载中的名称。现有的如下：'
      run: '{kubectl} get secrets,configmaps -n {namespace}'
  verify: *pods

- id: workload.cannot-start
  severity: fail
  title: {en: 'A container cannot be created', zh: '无法创建容器'}
  why:
    en: 'The kubelet or the runtime refuses its settings, such as runAsNonRoot with an image that runs as root.'
    zh: 'kubelet 或容器运行时拒绝了它的配置，例如镜像以 root 运行却设置了 runAsNonRoot。'
  fix:
    - en: 'Change the setting that the message names:'
      zh: '请修改报错中提到的配置：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.image-not-pulled
  severity: fail
  title: {en: 'A container''s image cannot be pulled', zh: '无法拉取容器的镜像'}
  why:
    en: 'Its name is not valid, its pull policy is Never, or the registry gave an error.'
    zh: '镜像名称无效、拉取策略为 Never，或镜像仓库返回了错误。'
  fix:
    - en: 'Check the name {image}. The events at the end of this have the whole error:'
      zh: '请核对镜像名称 {image}。此命令末尾的事件中有完整的报错：'
      run: '{kubectl} describe pod/{pod} -n {namespace}'
  verify: *pods

- id: workload.liveness-probe-wrong
  severity: fail
  title: {en: 'A liveness probe keeps restarting a container', zh: '存活探针导致容器反复重启'}
  why:
    en: 'The kubelet kills a container whose liveness or startup probe fails, even if the program works.'
    zh: '存活探针或启动探针失败时，即使程序本身正常，kubelet 也会终止容器。'
  fix:
    - en: 'Make the probe of {container} fit the program: its port, protocol, path and timeout. For a slow start, add a startupProbe:'
      zh: '请让 {container} 的探针与程序相符（端口、协议、路径和超时）。启动较慢时可添加 startupProbe：'
      run: '{kubectl} edit {object} -n {namespace}'
    - en: 'If the probe is right, the program hangs. Its log may say why:'
      zh: '如果探针配置无误，说明程序已卡住，可从日志中查找原因：'
      run: '{kubectl} logs pod/{pod} -c {container} -n {namespace} --previous'
  verify: *pods

- id: workload.readiness-probe-wrong
  severity: fail
  title: {en: 'A readiness probe keeps a pod out of its Service', zh: '就绪探针使 Pod 无法加入 Service'}
  why:
    en: 'A pod gets no traffic until its readiness probe passes.'
    zh: '就绪探针通过之前，Pod 不会收到任何流量。'
  fix:
    - en: 'Make the readinessProbe of {container} fit the program:'
      zh: '请让 {container} 的 readinessProbe 与程序相符：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.port-conflict
  severity: fail
  title: {en: 'Two containers of a pod want the same port', zh: '同一 Pod 中的两个容器要使用同一个端口'}
  why:
    en: 'A pod''s containers share one address, so only one can listen on a port.'
    zh: '同一 Pod 中的容器共用一个地址，因此一个端口只能由其中一个监听。'
  fix:
    - en: 'Give {container}, or the other container, another port:'
      zh: '请为 {container} 或另一个容器更换端口：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.volume-permission
  severity: fail
  title: {en: 'A container may not read or write its volume', zh: '容器无权读写其存储卷'}
  why:
    en: 'The container''s user does not own the volume''s files, or the volume is mounted read-only.'
    zh: '卷中的文件不属于容器的运行用户，或该卷以只读方式挂载。'
  fix:
    - en: 'Set the pod''s securityContext.fsGroup to the program''s group, and see that the mount is not readOnly. For hostPath and NFS, change the folder''s owner instead:'
      zh: '请把 Pod 的 securityContext.fsGroup 设为程序所属的组，并确认挂载不是 readOnly。hostPath 和 NFS 则需要修改目录的属主：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.not-ready
  severity: warn
  symptom-of: [node.service-down, cluster.node-not-ready]
  title: {en: 'A pod is not ready', zh: 'Pod 未就绪'}
  why:
    en: 'It gets no traffic. It may still be pulling a large image, or wait for something that it depends on.'
    zh: '它不会收到流量。可能仍在拉取较大的镜像，或在等待它所依赖的服务。'
  fix:
    - en: 'Its events and its log say what it waits for:'
      zh: '它的事件和日志会说明它在等待什么：'
      run: '{kubectl} describe pod/{pod} -n {namespace}; {kubectl} logs pod/{pod} -n {namespace} --all-containers --tail=50'
  verify: *pods

- id: workload.evicted
  severity: warn
  title: {en: 'A pod was evicted', zh: 'Pod 被驱逐'}
  why:
    en: 'The kubelet ends a pod that goes over its storage limit, or when its node runs short.'
    zh: 'Pod 超过存储限制或节点资源不足时，kubelet 会终止它。'
  fix:
    - en: 'Set requests and limits that fit what the message names:'
      zh: '请根据报错内容设置合适的 requests 和 limits：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: &again {en: 'Check again.', zh: '重新检查。'}

- id: workload.stuck-terminating
  severity: warn
  title: {en: 'A pod is stuck in Terminating', zh: 'Pod 卡在 Terminating 状态'}
  why:
    en: 'A finalizer holds it, or its node cannot stop it or unmount its volumes.'
    zh: '可能是 finalizer 未被清除，或节点无法停止容器、卸载存储卷。'
  fix:
    - en: 'See what it waits for. Force its deletion only when you know that it no longer runs:'
      zh: '请先查看它在等待什么。只有确认它已不再运行时才可以强制删除：'
      run: '{kubectl} describe pod/{pod} -n {namespace}'
  verify: *again

- id: workload.quota-exceeded
  severity: fail
  title: {en: 'The namespace''s quota refuses new pods', zh: '命名空间的配额不允许创建新的 Pod'}
  why:
    en: 'A ResourceQuota caps what a namespace may request, and makes each container state what it needs.'
    zh: 'ResourceQuota 限制命名空间可请求的资源总量，并要求每个容器写明所需资源。'
  fix:
    - en: 'Raise the quota, or lower or add the workload''s requests. In Rancher, change the quota of the project:'
      zh: '请调高配额，或调低（补上）工作负载的资源请求。在 Rancher 中应修改项目的配额：'
      run: '{kubectl} describe resourcequota -n {namespace}'
  verify: *pods

- id: workload.service-account-missing
  severity: fail
  title: {en: 'A workload names a service account that does not exist', zh: '工作负载引用的 ServiceAccount 不存在'}
  why:
    en: 'No pod can be created until it does.'
    zh: '在它存在之前无法创建 Pod。'
  fix:
    - en: 'Create the account, or correct serviceAccountName. These exist:'
      zh: '请创建该账号，或改正 serviceAccountName。现有的如下：'
      run: '{kubectl} get serviceaccounts -n {namespace}'
  verify: *pods

- id: workload.pods-refused
  severity: fail
  title: {en: 'The API server refuses a workload''s pods', zh: 'API server 拒绝创建工作负载的 Pod'}
  why:
    en: 'The workload was accepted, but each pod that it makes is checked again.'
    zh: '工作负载本身已被接受，但它创建的每个 Pod 都要再经过一次校验。'
  fix:
    - en: 'Change what the message names:'
      zh: '请修改报错中提到的内容：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: workload.scaled-to-zero
  severity: fail
  title: {en: 'A Service''s workload has no replicas', zh: 'Service 对应的工作负载副本数为 0'}
  why:
    en: 'Calls to the Service are refused. That is no fault if you stopped it on purpose.'
    zh: '访问该 Service 会被拒绝。如果是你有意停止的，则不是故障。'
  fix:
    - en: 'If it should run:'
      zh: '如果它应当运行：'
      run: '{kubectl} scale {object} -n {namespace} --replicas=1'
  verify: *pods

- id: workload.job-failed
  severity: warn
  title: {en: 'A Job has failed', zh: 'Job 执行失败'}
  why:
    en: 'It has used up its retries or its time, and will not run again.'
    zh: '它的重试次数或时限已用完，不会再次运行。'
  fix:
    - en: 'Read its log, fix what that names, and create the Job again:'
      zh: '请查看日志，解决其中的问题后重新创建该 Job：'
      run: '{kubectl} logs job/{name} -n {namespace} --tail=50'
  verify: *again

- id: workload.drain-blocked
  severity: warn
  title: {en: 'A disruption budget holds a pod on a cordoned node', zh: '中断预算使 Pod 无法离开已封锁的节点'}
  why:
    en: 'A drain or an upgrade waits for as long as the budget allows no disruption.'
    zh: '只要预算不允许中断，排空或升级就会一直等待。'
  fix:
    - en: 'Add a replica or bring the others back to health, or loosen the budget:'
      zh: '请增加副本、恢复其他副本，或放宽预算：'
      run: '{kubectl} describe {object} -n {namespace}'
  verify: *again

- id: cluster.pod-security-denies
  severity: fail
  title: {en: 'The cluster''s security policy refuses a workload''s pods', zh: '集群的安全策略拒绝了工作负载的 Pod'}
  why:
    en: 'The namespace''s Pod Security level, or on OpenShift its security context constraints, forbid what the message lists.'
    zh: '命名空间的 Pod 安全级别（OpenShift 上是安全上下文约束）禁止报错中列出的配置。'
  fix:
    - en: 'Set the securityContext that the message asks for. If the workload needs its privileges, have the namespace exempted:'
      zh: '请按报错设置 securityContext。如果工作负载确实需要这些权限，请为该命名空间设置豁免：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: webhook.denied
  severity: fail
  title: {en: 'An admission webhook refuses a workload''s pods', zh: '准入 webhook 拒绝了工作负载的 Pod'}
  why:
    en: 'The webhook works, and enforces a policy that the pod breaks.'
    zh: 'webhook 本身工作正常，是 Pod 违反了它执行的策略。'
  fix:
    - en: 'Change what the message names, or ask the policy''s owner for an exception:'
      zh: '请修改报错中提到的内容，或向策略负责人申请例外：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods
