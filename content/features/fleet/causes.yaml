- id: network.list-invalid
  severity: fail
  title: {en: The list of nodes cannot be used, zh: 节点列表无法使用}
  why:
    en: heeler logs in only to the machines that you name, so it does not guess at an entry that it cannot read.
    zh: heeler 只会登录你指定的机器，因此不会猜测无法识别的条目。
  fix:
    - en: Write each node as user@address=role, with commas between, or one a line in a file. For example, root@192.0.2.11=server,root@192.0.2.12=agent.
      zh: 每个节点写成“用户@地址=角色”，用逗号分隔，或在文件中每行写一个。例如 root@192.0.2.11=server,root@192.0.2.12=agent。
    - en: The role is server or agent; or Rancher's etcd, controlplane and worker, joined by +; or OpenShift's bootstrap, master or worker.
      zh: 角色为 server 或 agent；或 Rancher 的 etcd、controlplane、worker（用 + 连接）；或 OpenShift 的 bootstrap、master、worker。
  verify: &again {en: Check again., zh: 重新检查。}

- id: network.ssh-failed
  severity: fail
  title: {en: SSH could not log in to a node, zh: 无法通过 SSH 登录节点}
  why:
    en: heeler uses this machine's own ssh, with your keys and settings. A node that it cannot log in to is left out of the check.
    zh: heeler 使用本机的 ssh 以及你的密钥和配置。无法登录的节点不参与检查。
  fix:
    - if: asks
      en: Run heeler in a terminal, where ssh can ask. For scripts, log in once by hand to accept the node's key, and install your own with ssh-copy-id.
      zh: 请在终端中运行 heeler，以便 ssh 提问。用于脚本时，请先手动登录一次以接受节点的主机密钥，再用 ssh-copy-id 安装你的公钥。
    - if: denied
      en: Name an account that may log in, as in root@address. OpenShift's nodes take only core, with the key from install-config.yaml.
      zh: 请指定有权登录的账号，如 root@地址。OpenShift 节点只接受 core 账号，并须使用 install-config.yaml 中的密钥。
    - if: declined
      en: Check the account and its password. Many systems let root log in only with a key; name another account then, as in admin@address.
      zh: 请核对账号和密码。许多系统只允许 root 用密钥登录，此时请改用其他账号，如 admin@地址。
    - if: key-unknown
      en: The node's host key was not accepted. Compare its fingerprint with the one on the node's console, then answer yes or add it to known_hosts.
      zh: 节点的主机密钥未被接受。请与节点控制台上的指纹核对，确认后回答 yes，或把它加入 known_hosts。
    - if: key-changed
      en: The node's host key is not the one that ssh knows. If you reinstalled the node, remove the old key with the command that ssh suggests. If you did not, another machine may be answering at that address.
      zh: 节点的主机密钥与 ssh 记录的不一致。如果你重装过该节点，请按 ssh 的提示删除旧密钥；否则可能是另一台机器占用了该地址。
    - if: unresolved
      en: Fix the name, or give the node's IP address.
      zh: 请改正主机名，或改用节点的 IP 地址。
    - en: Where SSH is not allowed, run heeler on the node itself. To test the ports between two machines, run "heeler listen" on one; it shows the command for the other.
      zh: 如果不允许使用 SSH，请直接在该节点上运行 heeler。要测试两台机器之间的端口，可在其中一台上运行“heeler listen”，它会给出要在另一台上执行的命令。
  verify: *again

- id: network.cannot-run
  severity: fail
  title: {en: heeler could not be started on a node, zh: 无法在节点上启动 heeler}
  why:
    en: heeler checks and changes a node through a temporary copy of itself that runs there. This node was left out.
    zh: heeler 通过在节点上运行自己的临时副本来检查和更改节点。该节点已被跳过。
  fix:
    - if: no-build
      en: Put heeler's build for that architecture, under the name shown, in the folder of this heeler.
      zh: 请把对应架构的 heeler 以上面显示的文件名放到当前 heeler 所在的目录中。
    - if: not-linux
      en: Only Linux nodes can be checked. Take this one off the list.
      zh: 只能检查 Linux 节点，请把它从列表中去掉。
    - en: Or install this same release of heeler on the node, as /usr/local/bin/heeler. It is then used, and nothing is copied.
      zh: 也可以把同一版本的 heeler 安装到该节点的 /usr/local/bin/heeler，之后将直接使用它，不再复制。
  verify: *again

- id: network.node-lost
  severity: fail
  title: {en: A node stopped answering during the check, zh: 节点在检查过程中失去响应}
  why:
    en: Its SSH session ended or fell silent, so its results are not known. Any port that heeler opened there closes by itself within 15 seconds.
    zh: 它的 SSH 会话已中断或没有响应，因此无法得知检查结果。heeler 在该节点上打开的端口会在 15 秒内自行关闭。
  fix:
    - en: See whether the node restarted or ran out of memory. If logins work but long transfers stall, suspect a small MTU, or a second machine with the same address.
      zh: 请查看该节点是否重启过或内存不足。如果能登录但大量传输会卡住，可能是 MTU 过小，或有另一台机器使用了相同的地址。
    - if: stalled
      en: 'If this gets no answer while a plain ping does, the way to the node carries less than 1500 bytes. Lower the MTU of the node''s interface to match:'
      zh: 如果普通 ping 有应答而此命令没有，说明通往该节点的链路无法承载 1500 字节的包，请相应调低该节点网卡的 MTU：
      run: ping -c 3 -M do -s 1472 {host}
  verify: *again

- id: ssh.lost-in-fix
  severity: fail
  title: {en: The connection was lost during a change, zh: 更改过程中连接中断}
  why:
    en: A change that has begun runs to its end on the node, but heeler did not see how it ended.
    zh: 已经开始的更改会在节点上继续执行到结束，但 heeler 没能看到结果。
  fix:
    - en: When the node answers, continue this run. heeler waits for the change to end, and plans only what is still to do.
      zh: 节点恢复连接后，请继续本次运行。heeler 会等待更改结束，然后只规划尚未完成的部分。
    - en: 'The backup and the journal are on the node, in {path}.'
      zh: '备份和操作日志在该节点的 {path} 中。'
  verify: *again

- id: ssh.not-sent
  severity: fail
  title: {en: A file could not be copied to the node, zh: 无法把文件复制到节点}
  why:
    en: A file or folder that you name is read on this machine, and copied to /var/tmp on the node for as long as heeler runs.
    zh: 你指定的文件或目录会从本机读取，并在 heeler 运行期间临时复制到节点的 /var/tmp。
  fix:
    - en: See that you can read it here, and that /var/tmp on the node has room for it. Or copy it there yourself, and give a path that only the node has.
      zh: 请确认你在本机能读取它，且节点的 /var/tmp 有足够空间。也可以自己把它复制到节点，再给出一个只存在于节点上的路径。
  verify: *again
