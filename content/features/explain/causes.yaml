- id: harmless.start-up
  severity: info
  title: {en: Normal while starting, zh: 启动过程中的正常现象}
  why:
    en: Components start side by side and retry until the others are up. These lines are expected for the first few minutes.
    zh: 各组件同时启动，并会不断重试直到其他组件就绪。最初几分钟出现这些日志是正常的。
  fix:
    - {en: 'Wait. If it lasts over ten minutes, look for another error just before these lines or in the kubelet''s log.', zh: 请等待。如果持续超过十分钟，请在这些日志之前或 kubelet 的日志中查找别的错误。}

- id: harmless.past
  severity: info
  title: {en: An error that has stopped, zh: 已经停止出现的错误}
  why:
    en: The service has come up since, or went on for long without it. A fault that lasts is logged again and again.
    zh: 此后服务已成功启动，或长时间运行而没有再出现该错误。持续存在的故障会被反复记录。
  fix:
    - {en: 'Nothing needs doing, unless its time is that of the trouble that you are looking into.', zh: 无需处理，除非它出现的时间正是你所排查的故障发生的时间。}

- id: harmless.retried
  severity: info
  title: {en: A passing error that is retried by itself, zh: 会自动重试的暂时性错误}
  why:
    en: Two controllers wrote the same object, or a long connection was renewed. It happens in every healthy cluster.
    zh: 两个控制器同时写了同一个对象，或者长连接被重新建立。任何健康的集群中都会出现。
  fix: &nothing [{en: Nothing needs doing., zh: 无需处理。}]

- id: harmless.optional
  severity: info
  title: {en: An optional part is absent, zh: 某个可选组件不存在}
  why:
    en: The program looked for something that it can do without, and went on.
    zh: 程序查找了一个并非必需的东西，没找到便继续运行了。
  fix: *nothing

- id: harmless.notice
  severity: info
  title: {en: 'A notice, not an error', zh: 只是提示，并非错误}
  why:
    en: It speaks of a deprecation or a safer setting. The command or service went on.
    zh: 它提示的是某项功能即将弃用，或有更安全的设置。命令或服务仍会继续执行。
  fix: *nothing

- id: harmless.client-handshake
  severity: info
  title: {en: A client broke off a TLS handshake, zh: 某个客户端中断了 TLS 握手}
  why:
    en: A joining node's first contact does that before it has the CA, and so do a balancer's health checks.
    zh: 新节点在拿到 CA 之前的首次连接会这样，负载均衡器的健康检查也会这样。
  fix:
    - {en: 'Nothing needs doing, unless that client fails to work. Then its own log has the reason.', zh: 无需处理。如果该客户端确实无法工作，原因在它自己的日志中。}

- id: harmless.machine-config
  severity: info
  title: {en: Normal until OpenShift's operators have started, zh: OpenShift 的 operator 启动之前的正常现象}
  why:
    en: Bootstrap keeps offering manifests whose kinds, such as MachineConfig, exist only once the masters run their operators. It is not a fault in the address ranges.
    zh: bootstrap 会不断提交一些清单，而它们的类型（如 MachineConfig）要等 master 运行 operator 之后才存在。这不是网段配置的问题。
  fix:
    - {en: 'Wait. If it lasts over half an hour, the masters have not joined; look at their consoles and kubelet journals.', zh: 请等待。如果持续超过半小时，说明 master 没有加入，请查看它们的控制台和 kubelet 日志。}

- id: explain.nothing-recognised
  last-resort: true
  severity: info
  title: {en: heeler recognises no cause in this text, zh: heeler 没有从这些内容中识别出原因}
  why:
    en: That does not mean that all is well. The cause may be in another log, or be one that heeler does not know.
    zh: 这并不表示一切正常。原因可能在别的日志里，也可能是 heeler 还不认识的问题。
  fix:
    - {en: 'On the machine that fails, let heeler find the right logs:', zh: 请在出问题的机器上让 heeler 查找相关日志：, run: sudo heeler run triage}
    - {en: 'Or ask on a forum with this summary, which has the most telling lines, with the secrets that heeler recognises masked:', zh: 或者用这份摘要到论坛求助，其中包含最关键的日志，识别出的敏感信息已遮盖：, run: heeler report}

- id: explain.lines-cut
  severity: info
  title: {en: The pager has cut these lines short, zh: 这些行被分页器截断了}
  why:
    en: They end at the edge of the window, and the reason for an error comes last. A finding made from them may be wrong.
    zh: 它们在窗口边缘处被截断，而错误的原因通常在行尾。根据这些行得出的结论可能不准确。
  fix:
    - {en: 'Give heeler the whole lines:', zh: 请把完整的行交给 heeler：, run: 'sudo journalctl -u {unit} --no-pager -n 2000 | heeler explain -'}

- id: explain.unreadable
  severity: fail
  title: {en: The input could not be read, zh: 无法读取输入}
  why:
    en: heeler reads text files, folders, and gzip and tar archives of them, within limits that keep it quick.
    zh: heeler 可以读取文本文件、目录及其 gzip 和 tar 压缩包，并设有上限以保证速度。
  fix:
    - en: Give the path of a text log, with sudo if it is root's. Unpack other archives first, or pipe the text to "heeler explain -".
      zh: 请提供文本日志的路径（属于 root 的文件请用 sudo）。其他格式的压缩包请先解压，或通过管道把文本交给“heeler explain -”。
  verify: {en: heeler says how many lines it read., zh: heeler 会显示已读取的行数。}
