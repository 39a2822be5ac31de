- id: service.selector-mismatch
  severity: fail
  title: {en: 'A Service selects no pod', zh: 'Service 没有选中任何 Pod'}
  why:
    en: 'A pod must have every label of the Service''s selector.'
    zh: 'Pod 必须带有 Service 选择器中的全部标签。'
  fix:
    - en: 'Make the selector agree with the pods'' labels:'
      zh: '请使选择器与 Pod 的标签一致：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: &endpoints {en: 'The Service has addresses, and answers:', zh: '该 Service 应有端点地址，并能正常应答：', run: '{kubectl} get endpoints -n {namespace}'}

- id: service.port-mismatch
  severity: fail
  title: {en: 'A Service''s target port is not one that its pods declare', zh: 'Service 的目标端口不是其 Pod 声明的端口'}
  why:
    en: 'Calls are refused unless the program listens there all the same. A port given by name must be declared.'
    zh: '除非程序确实监听了该端口，否则访问会被拒绝。按名称引用的端口必须有声明。'
  fix:
    - en: 'Set targetPort to the port that the program listens on:'
      zh: '请把 targetPort 设为程序实际监听的端口：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *endpoints

- id: service.protocol-mismatch
  severity: fail
  title: {en: 'A Service''s protocol is not that of its pods'' port', zh: 'Service 的协议与其 Pod 端口的协议不一致'}
  why:
    en: 'TCP and UDP ports of one number have nothing to do with each other.'
    zh: '同一个端口号的 TCP 和 UDP 端口互不相干。'
  fix:
    - en: 'Set the port''s protocol to the program''s:'
      zh: '请把端口的 protocol 改为程序实际使用的协议：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *endpoints

- id: service.address-wrong
  severity: fail
  title: {en: 'A workload is set to call a Service or port that does not exist', zh: '工作负载要访问的 Service 或端口不存在'}
  why:
    en: 'Its calls there fail, though its own pods may look well.'
    zh: '它发往该地址的请求会失败，即使它自己的 Pod 看起来正常。'
  fix:
    - en: 'Correct the variable {name}:'
      zh: '请改正环境变量 {name}：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: &again {en: 'Check again.', zh: '重新检查。'}

- id: ingress.backend-missing
  severity: fail
  title: {en: 'An Ingress leads to a Service or port that does not exist', zh: 'Ingress 指向的 Service 或端口不存在'}
  why:
    en: 'Requests for that path get a 503 or a 404. The Service must be in the Ingress''s namespace.'
    zh: '访问该路径会得到 503 或 404。Service 必须与 Ingress 位于同一命名空间。'
  fix:
    - en: 'Correct the backend:'
      zh: '请改正 backend：'
      run: '{kubectl} edit {object} -n {namespace}'
  verify: *again

- id: ingress.class-missing
  severity: fail
  title: {en: 'An Ingress names a class that does not exist', zh: 'Ingress 指定的类不存在'}
  why:
    en: 'No controller serves it.'
    zh: '没有控制器会处理它。'
  fix:
    - en: 'Set ingressClassName to one of these:'
      zh: '请把 ingressClassName 设为以下之一：'
      run: '{kubectl} get ingressclasses'
  verify: *again

- id: ingress.certificate-missing
  severity: warn
  title: {en: 'An Ingress''s certificate does not exist', zh: 'Ingress 的证书不存在'}
  why:
    en: 'The controller serves its own default certificate instead, which no client trusts.'
    zh: '控制器会改用自己的默认证书，而客户端不会信任它。'
  fix:
    - en: 'If cert-manager should issue it, see why it has not. Otherwise create it:'
      zh: '如果应由 cert-manager 签发，请查看未签发的原因；否则请自行创建：'
      run: '{kubectl} create secret tls {name} -n {namespace} --cert=fullchain.crt --key=server.key --dry-run=client -o yaml | {kubectl} apply -f -'
  verify: *again

- id: ingress.certificate-expired
  severity: fail
  title: {en: 'An Ingress''s certificate has expired', zh: 'Ingress 的证书已过期'}
  why:
    en: 'Browsers and agents refuse every new connection to the Ingress''s names.'
    zh: '浏览器和 agent 会拒绝与该 Ingress 各域名建立新连接。'
  fix:
    - en: 'If cert-manager issues it, see why it has not renewed it. Otherwise replace it:'
      zh: '如果由 cert-manager 签发，请查看未续期的原因；否则请自行替换：'
      run: '{kubectl} create secret tls {name} -n {namespace} --cert=fullchain.crt --key=server.key --dry-run=client -o yaml | {kubectl} apply -f -'
  verify: *again

- id: ingress.certificate-not-issued
  severity: warn
  title: {en: 'cert-manager cannot issue a certificate', zh: 'cert-manager 无法签发证书'}
  why:
    en: 'Its issuer is missing or not ready, or the CA''s challenge does not reach the cluster.'
    zh: '签发者不存在或未就绪，或 CA 的验证请求无法到达集群。'
  fix:
    - en: 'The events of the certificate and its request say which:'
      zh: '证书及其请求的事件中会说明原因：'
      run: '{kubectl} describe certificates,certificaterequests -n {namespace}'
  verify: *again
