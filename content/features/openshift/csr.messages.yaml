csr.bad-name: {en: 'this is no host name', zh: 这不是主机名}
csr.bad-address: {en: 'what follows = is no IP address', zh: 等号后面不是 IP 地址}
csr.address-twice: {en: '{node} has this address too', zh: '{node} 也使用了这个地址'}

csr.damaged: {en: 'it cannot be read, or is not signed with its own key: {error}', zh: '内容无法解析，或签名与其密钥不符：{error}'}
csr.not-a-node: {en: 'it is for "{name}", which is no node', zh: '申请的身份是“{name}”，不是节点'}
csr.unplanned: {en: not among your nodes, zh: 不在你的节点列表中}
csr.wrong-signer: {en: 'it asks the signer {signer}', zh: '指定的签发者是 {signer}'}
csr.wrong-groups: {en: 'it asks for the groups "{groups}", not just system:nodes', zh: '申请的用户组是“{groups}”，而不只是 system:nodes'}
csr.wrong-usages: {en: 'it asks for the usages {usages}', zh: '申请的用途是 {usages}'}
csr.odd-names: {en: it holds a URI or an e-mail address, zh: 其中带有 URI 或电子邮件地址}
csr.renewal: {en: 'a renewal, which the cluster approves by itself', zh: 这是续期请求，集群会自行批准}
csr.wrong-sender: {en: 'sent by {sender}, not as a node sends it', zh: '由 {sender} 提交，与节点的提交方式不符'}
csr.names-in-first: {en: a request to join must hold no host names or addresses, zh: 加入集群的请求不应带有主机名或地址}
csr.node-exists: {en: '{node} has joined already: a reinstall, expired certificates or an impostor', zh: '{node} 已在集群中：可能是重装、证书过期，也可能是冒名'}
csr.foreign-name: {en: 'it also claims the name {name}', zh: '它还申请了名称 {name}'}
csr.foreign-address: {en: 'it claims {address}, which is not this node''s', zh: '它申请的 {address} 不是该节点的地址'}
csr.unknown-address: {en: 'nothing shows that {address} is its own; if it is, list it as {node}={address}', zh: '无法确认 {address} 属于该节点；如果确实是，请写成 {node}={address}'}
csr.rivals: {en: 'several names claim to be {node}; list its full name', zh: '有多个名称都自称是 {node}；请填写它的完整域名'}

csr.first-awaited: {en: has not joined, zh: 尚未加入}
csr.second-awaited: {en: 'was let in, but has no second certificate', zh: 已获准加入，但还没有第二张证书}
csr.all-served: {en: 'Both certificates are approved for {count} {count|node|nodes}', zh: '{count} 个节点的两张证书都已批准'}

csr.board: {en: Each node asks for two certificates, zh: 每个节点要申请两张证书}
csr.column-joining: {en: 1. To join, zh: 1. 加入集群}
csr.column-serving: {en: 2. For logs and exec, zh: 2. 日志与 exec}
csr.column-node: {en: Node, zh: 节点状态}
csr.cell-not-asked: {en: not asked yet, zh: 尚未申请}
csr.cell-refused: {en: left pending, zh: 未予批准}
csr.cell-asked: {en: to approve, zh: 待批准}
csr.cell-granted: {en: approved, zh: 已批准}
csr.cell-absent: {en: not there yet, zh: 尚未出现}

csr.approve-joining: {en: Approve these requests to join, zh: 批准这些加入集群的请求}
csr.approve-serving: {en: Approve these requests to serve logs and exec, zh: 批准这些用于日志和 exec 的请求}
csr.warn-rejoining:
  en: These nodes exist already. Whoever sent the request becomes that node and can read its pods' secrets.
  zh: 这些节点已经存在。批准后，提交请求的一方将成为该节点，并能读取其上 Pod 的 Secret。
csr.warn-self-reported:
  en: You gave no address for these nodes, so these are the ones that each reports of itself.
  zh: 你没有给出这些节点的地址，以下地址是节点自己上报的。
