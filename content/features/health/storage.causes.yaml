- id: storage.class-missing
  severity: fail
  title: {en: 'A claim''s storage class does not exist', zh: 'PVC 所需的存储类不存在'}
  why:
    en: 'Nothing makes a volume for it. RKE2 comes with no storage class.'
    zh: '没有程序会为它创建存储卷。RKE2 默认不带任何存储类。'
  fix:
    - en: 'Install a provisioner and its class, or create the claim again with a class that exists; a claim''s class cannot be changed:'
      zh: '请安装存储供应程序及其存储类，或用现有的存储类重新创建 PVC（PVC 的存储类无法修改）：'
      run: '{kubectl} get storageclasses'
  verify: &claims {en: 'The claim is Bound:', zh: '该 PVC 应处于 Bound 状态：', run: '{kubectl} get pvc -n {namespace}'}

- id: storage.no-matching-volume
  severity: fail
  title: {en: 'No volume fits a claim', zh: '没有与 PVC 匹配的存储卷'}
  why:
    en: 'A claim binds to a free volume of its class with enough size, its access modes and its labels. A Released volume is not free.'
    zh: 'PVC 只会绑定同一存储类中空闲、容量足够、访问模式和标签相符的存储卷。Released 状态的卷不算空闲。'
  fix:
    - en: 'Create a volume that fits, or create the claim again to fit one:'
      zh: '请创建匹配的存储卷，或按现有的存储卷重新创建 PVC：'
      run: '{kubectl} get pv'
  verify: *claims

- id: storage.driver-missing
  severity: fail
  title: {en: 'A volume''s driver does not answer', zh: '存储卷的驱动没有响应'}
  why:
    en: 'The CSI driver or provisioner is not installed, or its pods do not run, or not on that node.'
    zh: 'CSI 驱动或供应程序未安装，或它的 Pod 没有运行（或没有在该节点上运行）。'
  fix:
    - en: 'Install the driver, or repair its pods. These are registered:'
      zh: '请安装该驱动，或修复它的 Pod。已注册的驱动如下：'
      run: '{kubectl} get csidrivers,csinodes'
  verify: *claims

- id: storage.provisioning-failed
  severity: fail
  title: {en: 'A volume could not be made for a claim', zh: '无法为 PVC 创建存储卷'}
  why:
    en: 'The class''s provisioner tried, and gave an error.'
    zh: '存储类的供应程序尝试过，但返回了错误。'
  fix:
    - en: 'Fix what the message names; the provisioner tries again by itself:'
      zh: '请解决报错中提到的问题，供应程序会自动重试：'
      run: '{kubectl} describe {object} -n {namespace}'
  verify: *claims

- id: storage.claim-missing
  severity: fail
  title: {en: 'A pod names a claim that does not exist', zh: 'Pod 引用的 PVC 不存在'}
  why:
    en: 'It must be in the pod''s own namespace.'
    zh: '它必须位于 Pod 所在的命名空间。'
  fix:
    - en: 'Create the claim, or correct claimName. These exist:'
      zh: '请创建该 PVC，或改正 claimName。现有的如下：'
      run: '{kubectl} get pvc -n {namespace}'
  verify: &pods {en: 'The pods are Running, with all containers ready:', zh: '各 Pod 应处于 Running 状态且所有容器就绪：', run: '{kubectl} get pods -n {namespace}'}

- id: storage.node-package-missing
  severity: fail
  title: {en: 'A node lacks the NFS or iSCSI client', zh: '节点缺少 NFS 或 iSCSI 客户端'}
  why:
    en: 'The kubelet mounts such volumes with the node''s own programs.'
    zh: 'kubelet 使用节点自带的程序挂载这类存储卷。'
  fix:
    - en: 'On {node} and every other node, install nfs-common and open-iscsi (on RHEL, nfs-utils and iscsi-initiator-utils; on SLES, nfs-client and open-iscsi).'
      zh: '请在 {node} 及其他所有节点上安装 nfs-common 和 open-iscsi（RHEL 上为 nfs-utils 和 iscsi-initiator-utils；SLES 上为 nfs-client 和 open-iscsi）。'
  verify: &again {en: 'Check again.', zh: '重新检查。'}

- id: storage.mount-failed
  severity: fail
  title: {en: 'A pod''s volume cannot be attached or mounted', zh: 'Pod 的存储卷无法挂接或挂载'}
  why:
    en: 'The storage does not answer, refuses this node, or is still attached to another.'
    zh: '存储没有响应、拒绝该节点访问，或仍挂接在其他节点上。'
  fix:
    - en: 'The events at the end of this have the whole error:'
      zh: '此命令末尾的事件中有完整的报错：'
      run: '{kubectl} describe pod/{pod} -n {namespace}'
  verify: *pods
