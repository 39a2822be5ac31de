ignition.not-ignition: {en: 'not an Ignition file, or cut short: {error}', zh: '不是 Ignition 文件，或内容不完整：{error}'}
ignition.not-the-installers: {en: not one of the three files that openshift-install makes, zh: 不是 openshift-install 生成的三个文件之一}
ignition.resaved: {en: 'an editor saved it with a byte order mark; Ignition reads only plain UTF-8', zh: 它被编辑器保存成了带 BOM 的格式，而 Ignition 只能读取不带 BOM 的 UTF-8}
ignition.other-role: {en: 'this is the file for a {role}', zh: '这其实是 {role} 的文件'}
ignition.other-cluster: {en: 'it leads to {host}, not to {wanted}', zh: '它指向 {host}，而不是 {wanted}'}
ignition.other-spec: {en: 'spec {spec}, but CoreOS {version} reads {wanted}', zh: '规范版本为 {spec}，而 CoreOS {version} 需要 {wanted}'}
ignition.other-run: {en: from another run of the installer than bootstrap.ign, zh: 与 bootstrap.ign 不是同一次生成的}
ignition.earlier-run: {en: from another run of the installer, zh: 是安装程序另一次生成的文件}
ignition.differs: {en: it differs from the file in the install folder, zh: 与安装目录中的文件不一致}
ignition.expired: {en: 'expired at {time}', zh: '已于 {time} 过期'}
ignition.from-the-future: {en: 'valid only from {time}', zh: '要到 {time} 才生效'}
ignition.hidden-state: {en: 'left by an earlier run; the installer would reuse its certificates', zh: 上一次安装的残留，安装程序会沿用其中的旧证书}
ignition.other-installer: {en: 'it installs {found}, and the plan says {version}', zh: '它安装的是 {found}，而规划中是 {version}'}
ignition.no-installer: {en: 'openshift-install is neither on PATH nor in {folder}', zh: '在 PATH 和 {folder} 中都找不到 openshift-install'}
ignition.installer-silent: {en: '{path} did not tell its version', zh: '{path} 没有给出版本号'}
ignition.no-kubeconfig: {en: 'auth/kubeconfig could not be compared: {error}', zh: '无法核对 auth/kubeconfig：{error}'}
ignition.cluster-runs: {en: 'The cluster from this folder is running, so bootstrap is left out', zh: 用这个目录安装的集群已在运行，不再需要 bootstrap}
ignition.spec-fits: {en: 'Ignition spec {spec} suits OpenShift {version}', zh: 'Ignition 规范 {spec} 适用于 OpenShift {version}'}
ignition.one-run: {en: The three files are from one run of the installer, zh: 三个文件是同一次生成的}
ignition.time-left: {en: 'The certificates last another {hours} h {minutes} min, until {time}', zh: '证书还剩 {hours} 小时 {minutes} 分钟，到 {time} 为止'}
ignition.served: {en: '{url} serves the right file for each role', zh: '{url} 为每种角色提供的文件都正确'}
ignition.make: {en: 'Run "openshift-install create ignition-configs", which starts the 24 hours', zh: 运行 openshift-install create ignition-configs，24 小时有效期从此刻算起}
ignition.publish: {en: 'Copy these to the file server, readable by it', zh: 把这些文件复制到文件服务器，并使其可读}
ignition.withdraw: {en: Remove this from the file server, zh: 从文件服务器上删除此文件}
ignition.warn-consumed: {en: The installer deletes these as it reads them. The backup keeps a copy., zh: 安装程序读取后会删除以下内容，备份中会保留一份。}
ignition.warn-secret:
  en: This holds the cluster's keys and your pull secret, for anyone who can reach it. The last stage withdraws it.
  zh: 此文件含有集群的密钥和你的 pull secret，能访问该地址的人都能下载。最后一个阶段会把它撤下。
ignition.warn-replaced: {en: The file server gives the wrong files now. They will be replaced., zh: 文件服务器目前提供的文件不对，将被替换。}
ignition.warn-exposed: {en: 'Anyone can still download the cluster''s keys here, and no machine needs the file any more.', zh: 任何人仍能从这里下载到集群的密钥，而且已经没有机器需要这个文件了。}
ignition.warn-only-copy: {en: 'The install folder has no copy of this file, so only the backup will.', zh: 安装目录中没有此文件的副本，删除后只有备份里还有。}

media.none: {en: 'no such file for {version}', zh: '没有适用于 {version} 的此类文件'}
media.several: {en: 'keep only one of {names}', zh: '请在 {names} 中只保留一个'}
media.not-iso: {en: not an ISO image, zh: 不是 ISO 镜像}
media.cut-short: {en: 'cut short: the download or copy did not finish', zh: 文件不完整：下载或复制没有完成}
media.not-coreos: {en: 'its label is "{label}", and no boot entry in it starts CoreOS', zh: '卷标为“{label}”，其中没有 CoreOS 的启动项'}
media.customised: {en: it has already been made for one machine, zh: 它已经是为某台机器定制过的 ISO}
media.in-the-way: {en: 'a machine''s own ISO would take its place; move it', zh: 某台机器的 ISO 将写到这个位置，请先把它移走}
media.too-new: {en: 'a live ISO, from 4.6 or later; {version} needs the installer ISO', zh: '这是 4.6 及以后的 live ISO；{version} 需要 installer ISO'}
media.too-old: {en: 'an installer ISO, from 4.5 or earlier; {version} needs the live ISO', zh: '这是 4.5 及更早的 installer ISO；{version} 需要 live ISO'}
media.other-version: {en: 'CoreOS {found}, and the plan says {version}', zh: '这是 CoreOS {found}，而规划中是 {version}'}
media.source-fits: {en: 'The ISO ({label}) is the right kind for {version}', zh: 'ISO（{label}）的类型适用于 {version}'}
media.served: {en: 'The file server has {name}', zh: '文件服务器上有 {name}'}
media.no-interface:
  en: 'The plan names no interface for {nodes}, which is safe only with a single network card'
  zh: '规划中没有填写 {nodes} 的网卡名（interface），只有单网卡的机器才可以这样'
media.not-written: {en: not written yet, zh: 尚未生成}
media.outdated: {en: 'made from another plan or download, or by another version of heeler', zh: 是按其他规划、其他下载文件或由其他版本的 heeler 生成的}
media.other-nodes: {en: 'this is the ISO of {node}', zh: '这其实是 {node} 的 ISO'}
media.arguments: {en: Each machine's kernel arguments, zh: 每台机器的内核参数}
media.board: {en: 'Read back from {folder}', zh: '已回读 {folder}'}
media.column-address: {en: Address, zh: 地址}
media.column-disk: {en: Installs on, zh: 安装到}
media.column-from: {en: Boots from, zh: 启动介质}
media.write-arguments: {en: Write down each machine's kernel arguments, zh: 记录每台机器的内核参数}
media.write-menus: {en: Write each machine's boot menus, zh: 生成每台机器的启动菜单}
media.write-isos: {en: 'Make one ISO for each machine, with {tool}', zh: '用 {tool} 为每台机器生成一个 ISO'}
media.copy-kernel: {en: Copy the kernel and its initramfs to the TFTP folder, zh: 把内核和 initramfs 复制到 TFTP 目录}
media.write-entries: {en: 'Write each machine''s PXE entries, for BIOS and UEFI', zh: 为每台机器生成 BIOS 和 UEFI 的 PXE 启动项}
media.warn-iso:
  en: Choosing "install" at an ISO's boot menu wipes this disk of whichever machine booted it. Left alone, the machine boots from its disk.
  zh: 在 ISO 的启动菜单中选择 install，会清空所在机器上对应的磁盘。不做选择时，机器从磁盘启动。
media.warn-pxe:
  en: Choosing "install" at a machine's network boot menu wipes this disk. Left alone, the machine boots from its disk.
  zh: 在机器的网络启动菜单中选择 install，会清空对应的磁盘。不做选择时，机器从磁盘启动。
