- id: schedule.insufficient-cpu
  severity: fail
  title: {en: 'No node has the CPU that a pod requests', zh: '没有节点能满足 Pod 请求的 CPU'}
  why:
    en: 'The scheduler goes by what pods request, not by what they use.'
    zh: '调度器依据的是各 Pod 请求的资源量，而不是实际用量。'
  fix:
    - en: 'Lower resources.requests.cpu, or add a node:'
      zh: '请调低 resources.requests.cpu，或增加节点：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: &pods {en: 'The pods are Running, with all containers ready:', zh: '各 Pod 应处于 Running 状态且所有容器就绪：', run: '{kubectl} get pods -n {namespace}'}

- id: schedule.insufficient-memory
  severity: fail
  title: {en: 'No node has the memory that a pod requests', zh: '没有节点能满足 Pod 请求的内存'}
  why:
    en: 'The scheduler goes by what pods request, not by what they use.'
    zh: '调度器依据的是各 Pod 请求的资源量，而不是实际用量。'
  fix:
    - en: 'Lower resources.requests.memory, or add a node:'
      zh: '请调低 resources.requests.memory，或增加节点：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: schedule.node-selector
  severity: fail
  title: {en: 'No node has the labels that a pod selects', zh: '没有节点带有 Pod 所选的标签'}
  why:
    en: 'A node must have every label of the nodeSelector.'
    zh: '节点必须带有 nodeSelector 中的全部标签。'
  fix:
    - en: 'Correct the nodeSelector, or label a node. These are the nodes'' labels:'
      zh: '请改正 nodeSelector，或给节点加上标签。各节点的标签如下：'
      run: '{kubectl} get nodes --show-labels'
  verify: *pods

- id: schedule.node-affinity
  severity: fail
  title: {en: 'No node matches a pod''s node affinity', zh: '没有节点满足 Pod 的节点亲和性'}
  why:
    en: 'A required node affinity leaves the pod waiting until a node matches.'
    zh: '硬性节点亲和性会使 Pod 一直等待，直到有节点满足条件。'
  fix:
    - en: 'Correct the affinity, or label a node. These are the nodes'' labels:'
      zh: '请改正亲和性，或给节点加上标签。各节点的标签如下：'
      run: '{kubectl} get nodes --show-labels'
  verify: *pods

- id: schedule.anti-affinity
  severity: fail
  title: {en: 'A pod''s anti-affinity leaves it no node', zh: 'Pod 的反亲和性使它没有可用节点'}
  why:
    en: 'Each node that would fit already has a pod that this one must avoid. A rollout needs one node more than it has replicas.'
    zh: '每个合适的节点上都已有它必须避开的 Pod。滚动更新需要的节点比副本数多一个。'
  fix:
    - en: 'Add a node, lower the replicas, or make the rule preferred instead of required:'
      zh: '请增加节点、减少副本，或把规则由 required 改为 preferred：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *pods

- id: schedule.taint
  severity: fail
  title: {en: 'The nodes that would fit have a taint that a pod does not tolerate', zh: '合适的节点带有 Pod 不能容忍的污点'}
  why:
    en: 'A taint keeps all pods off a node but those that tolerate it. Servers and etcd nodes often have one.'
    zh: '污点会阻止不容忍它的 Pod 调度到该节点。server 和 etcd 节点通常带有污点。'
  fix:
    - en: 'Add a worker node, or give the pod a toleration, or remove the taint if it is left over:'
      zh: '请增加 worker 节点、为 Pod 添加容忍，或删除遗留的污点：'
      run: '{kubectl} get nodes -o custom-columns=''NODE:.metadata.name,TAINTS:.spec.taints[*].key'''
  verify: *pods

- id: schedule.node-cordoned
  severity: fail
  title: {en: 'The nodes that would fit a pod are cordoned', zh: '适合该 Pod 的节点已被封锁'}
  why:
    en: 'A drain or an upgrade cordons a node, and one that was interrupted leaves it so.'
    zh: '排空或升级会封锁节点，中途被打断时节点会保持封锁状态。'
  fix:
    - en: 'If the work on it is over:'
      zh: '如果该节点的维护已经结束：'
      run: '{kubectl} uncordon {node}'
  verify: *pods

- id: schedule.unschedulable
  severity: fail
  title: {en: 'A pod cannot be scheduled', zh: 'Pod 无法调度'}
  why:
    en: 'The scheduler''s message counts the nodes that each rule excludes.'
    zh: '调度器的消息中列出了每条规则排除的节点数。'
  fix:
    - en: 'Loosen the rule that excludes the nodes, or add a node that fits:'
      zh: '请放宽排除这些节点的规则，或增加符合条件的节点：'
      run: '{kubectl} describe pod/{pod} -n {namespace}'
  verify: *pods
