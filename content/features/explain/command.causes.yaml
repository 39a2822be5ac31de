- id: command.typographic-characters
  severity: fail
  title: {en: 'The text has typographic dashes, quotes or spaces', zh: 文本中含有排版用的破折号、引号或空格}
  why:
    en: Web pages, word processors and Chinese input methods swap in look-alikes for --, quotes, colons and spaces. A shell or YAML takes them as part of the value.
    zh: 网页、文字处理软件和中文输入法会把 --、引号、冒号和空格替换成外观相似的字符，而 shell 和 YAML 会把它们当作值的一部分。
  fix:
    - {en: Type those characters again with an English keyboard layout., zh: 请在英文输入状态下重新输入这些字符。}
  verify: &clean {en: '"heeler explain" finds nothing in the new text.', zh: 用“heeler explain”检查新的文本，应没有任何发现。}

- id: command.broken-continuation
  severity: fail
  title: {en: The command breaks off at the end of a line, zh: 多行命令在行尾被截断}
  why:
    en: A command goes on only if a backslash is the very last character of the line. After a missing one, or a space or comment behind it, the first part runs without the other options.
    zh: 只有反斜杠是一行的最后一个字符时，命令才会延续到下一行。缺少反斜杠，或其后有空格、注释时，前半部分会在缺少其余参数的情况下执行。
  fix:
    - en: End every line but the last with a backslash and nothing after it. If the first part has already run, undo it first; for Helm, use "helm upgrade".
      zh: 除最后一行外，每行都以反斜杠结尾，且其后不能有任何字符。如果前半部分已经执行过，请先撤销；Helm 可改用“helm upgrade”。
  verify: *clean

- id: command.placeholder-left
  severity: fail
  title: {en: A placeholder was left in, zh: 占位符没有替换}
  why:
    en: It stands for a value of your own. Nothing fills it in for you, and a shell takes < and > for redirections.
    zh: 它代表需要你自己填写的值。它不会被自动替换，而且 shell 会把 < 和 > 当作重定向。
  fix:
    - unless: stored-command
      en: 'Replace {placeholder}, brackets and all, with your own value. If you only hid the value for posting, this does not apply.'
      zh: '请把 {placeholder} 连同尖括号一起替换为你自己的值。如果只是为了发帖而隐去，可忽略此项。'
    - {if: stored-command, en: 'Copy the command from the cluster''s Registration tab in Rancher, which fills the token in.', zh: 请在 Rancher 中该集群的“注册”页复制命令，那里的命令已填好令牌。}
    - if: stored-command
      unless: cluster-id
      en: 'To fill it in yourself, find the cluster''s id on Rancher''s own cluster:'
      zh: 如需自行填写，请先在 Rancher 所在的集群上查出该集群的 ID：
      run: '{kubectl} get clusters.management.cattle.io -o custom-columns=ID:.metadata.name,NAME:.spec.displayName'
    - if: stored-command
      en: 'On Rancher''s own cluster, this prints what belongs in place of {placeholder}. From 2.15 it changes every 30 days, so do not keep the command for later.'
      zh: '在 Rancher 所在的集群上执行此命令，用它的输出替换 {placeholder}。2.15 起令牌每 30 天更换一次，请不要把命令留到以后使用。'
      run: |
        {kubectl} -n {cluster-id} get secret crt-token-default-token -o jsonpath='{.data.token}' | base64 -d; echo
  verify: *clean
