- id: ocp.ignition-no-source
  severity: fail
  title: {en: The install folder has nothing to make Ignition files from, zh: 安装目录中没有可用来生成 Ignition 文件的内容}
  why:
    en: The installer needs install-config.yaml, or the manifests that it made from that file.
    zh: 安装程序需要 install-config.yaml，或者由它生成的 manifests。
  fix:
    - {en: 'Write install-config.yaml first:', zh: 请先生成 install-config.yaml：, run: 'heeler run openshift-config --set plan={plan}'}
  verify: &again {en: Check again., zh: 重新检查。}

- id: ocp.installer-version
  severity: fail
  title: {en: openshift-install is not of the plan's version, zh: openshift-install 的版本与规划不符}
  why:
    en: Each installer installs exactly one release, and writes Ignition files that only the CoreOS of that time can read.
    zh: 每个安装程序只能安装一个固定的 release，生成的 Ignition 文件也只有同期的 CoreOS 才能读取。
  fix:
    - {en: 'Put the installer of {openshift-version} beside the plan and start again with an empty install folder, or correct the plan''s version.', zh: '请把 {openshift-version} 的安装程序放到规划文件旁边，并用空的安装目录重新开始；或者改正规划中的版本。'}
  verify: {en: 'This prints the plan''s version:', zh: 此命令应输出规划中的版本：, run: openshift-install version}

- id: ocp.ignition-mixed-up
  severity: fail
  title: {en: An Ignition file is not what its name says, zh: Ignition 文件的内容与文件名不符}
  why:
    en: The file alone decides what a machine becomes, and is read only once. A wrong one costs a reinstall.
    zh: 机器成为什么角色完全由这个文件决定，而且只读取一次。用错了就只能重装。
  fix:
    - {en: 'Put back the files as the installer wrote them, or make all three again in an empty install folder.', zh: 请恢复安装程序生成的原始文件，或在空的安装目录中重新生成这三个文件。}
  verify: *again

- id: ocp.ignition-ageing
  severity: warn
  title: {en: The Ignition files are more than 12 hours old, zh: Ignition 文件已生成超过 12 小时}
  why:
    en: The cluster renews its first certificates between hour 16 and hour 22. An install that is still running then can fail.
    zh: 集群会在第 16 到 22 小时之间更换初始证书。如果那时安装还没有结束，就可能失败。
  fix:
    - {en: 'If no machine has been installed yet, make new files: it takes a minute. Otherwise finish the install now.', zh: 如果还没有安装任何机器，请重新生成，只需一分钟；否则请立即完成安装。}
  verify: *again

- id: ocp.ignition-not-served
  severity: fail
  title: {en: The file server does not give the right Ignition file, zh: 文件服务器没有提供正确的 Ignition 文件}
  why:
    en: A booting machine takes whatever its URL gives. With the wrong file it installs, and never joins.
    zh: 启动中的机器会直接使用该地址返回的内容。文件不对时，它能装完系统，却永远无法加入集群。
  fix:
    - {en: 'The three files belong in {folder}, readable by all. If they are there, the server is stopped or serves another folder; file-server in the plan names both.', zh: '这三个文件应放在 {folder} 中，且所有人可读。如果文件已在其中，则是服务未启动或使用了别的目录；规划中的 file-server 指定了地址和目录。'}
    - {en: 'If it answers 403 under SELinux:', zh: 如果开启了 SELinux 且返回 403：, run: 'sudo restorecon -R {folder}'}
  verify: {en: 'This prints 200:', zh: 此命令应返回 200：, run: 'curl -sI --noproxy ''*'' {url}'}

- id: ocp.boot-image-missing
  severity: fail
  title: {en: The file server lacks a CoreOS download, zh: 文件服务器上缺少 CoreOS 文件}
  why:
    en: Up to 4.5 every machine fetches the metal image from it. Booting over the network also takes the kernel, the initramfs and, from 4.6, the rootfs.
    zh: 4.5 及更早版本中，每台机器都要从这里下载 metal 镜像。网络启动还需要 kernel 和 initramfs，4.6 起另需 rootfs。
  fix:
    - {en: 'Download them for {openshift-version} from mirror.openshift.com (pub/openshift-v4/dependencies/rhcos) into {folder}. Keep their names, and make them readable by all.', zh: '请从 mirror.openshift.com（pub/openshift-v4/dependencies/rhcos）下载 {openshift-version} 的文件并放入 {folder}，保持原文件名，且所有人可读。'}
    - versions: {of: openshift, from: '4.8'}
      en: 'The installer names the exact files:'
      zh: 安装程序可以给出确切的文件地址：
      run: openshift-install coreos print-stream-json | grep location
  verify: *again

- id: ocp.iso-unsuitable
  severity: fail
  title: {en: This file cannot be made into boot ISOs, zh: 无法用这个文件制作启动 ISO}
  why:
    en: heeler adds each machine's address and role to the boot menu of the CoreOS ISO as it was downloaded.
    zh: heeler 需要在原始 CoreOS ISO 的启动菜单中加入每台机器的地址和角色。
  fix:
    - {en: 'Give the installer ISO (up to 4.5) or the live ISO (from 4.6), unchanged.', zh: 请提供未经修改的 installer ISO（4.5 及更早）或 live ISO（4.6 起）。}
  verify: *again

- id: ocp.pxe-needs-mac
  severity: fail
  title: {en: Booting over the network needs each machine's MAC address, zh: 网络启动需要每台机器的 MAC 地址}
  why:
    en: An entry holds one machine's address and role, so it is written for one network card and no other.
    zh: 启动项写有一台机器的地址和角色，因此每个启动项只对应一块网卡。
  fix:
    - {en: 'Add "mac: 52:54:00:12:34:56" to these nodes in {plan}, and write the helper''s DHCP configuration again. Or use ISOs.', zh: '请在 {plan} 中为这些节点加上“mac: 52:54:00:12:34:56”，并重新生成辅助主机的 DHCP 配置；或者改用 ISO。'}
  verify: *again

- id: ocp.boot-media-wrong
  severity: fail
  title: {en: A machine's ISO or PXE entry is missing or wrong, zh: 有机器的 ISO 或 PXE 启动项缺失或有误}
  why:
    en: Each holds one machine's address, role and disk. Booting another's gives two machines one address, and one that starts the installer by itself wipes that disk at every boot.
    zh: 每个启动介质都写有一台机器的地址、角色和磁盘。用错了会导致两台机器地址相同；会自动开始安装的介质，每次启动都会清空该磁盘。
  fix:
    - {en: Let heeler write them again. Those that are right are left alone., zh: 请让 heeler 重新生成，正确的那些不会改动。}
  verify: *again
