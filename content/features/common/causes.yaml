- id: heeler.file-unreadable
  severity: fail
  title: {en: A file cannot be read, zh: 无法读取文件}
  why:
    en: heeler neither guesses at what a file holds nor replaces one that it could not read.
    zh: heeler 不会猜测文件的内容，也不会覆盖它读不了的文件。
  fix:
    - en: 'Check the path and who may read it. If it is root''s, run heeler with sudo.'
      zh: 请核对路径和读取权限。如果文件属于 root，请用 sudo 运行 heeler。
      run: ls -ld {path}
  verify: {en: Check again., zh: 重新检查。}

- id: heeler.change-failed
  severity: fail
  title: {en: A step of the plan failed, zh: 计划中有一步失败了}
  why:
    en: Later steps rest on earlier ones, so heeler stopped there. A file that it was writing is whole or as it was.
    zh: 后面的步骤依赖前面的步骤，所以 heeler 停在了这里。正在写入的文件要么已完整写入，要么保持原样。
  fix:
    - en: Fix what the error names, then apply the plan again. Steps that are done are left out.
      zh: 请先解决报错中指出的问题，再重新执行计划。已完成的步骤会被跳过。
    - en: If it says "permission denied", run heeler with sudo.
      zh: 如果报错是 permission denied，请用 sudo 运行 heeler。
      if: denied
  verify: {en: The plan runs to its end., zh: 计划完整执行完毕。}

- id: heeler.disk-full
  severity: fail
  title: {en: The disk is full, zh: 磁盘已满}
  why:
    en: There was no room for what heeler was writing. A file that was there before is as it was.
    zh: 没有空间写入内容。原有的文件保持原样。
  fix:
    - {en: 'Find the full file system, make room on it, and apply the plan again:', zh: 请找出已满的文件系统，腾出空间后重新执行计划：, run: df -h}
  verify: {en: The plan runs to its end., zh: 计划完整执行完毕。}

- id: heeler.needs-yes
  severity: fail
  title: {en: The plan was not applied, zh: 计划未执行}
  why:
    en: heeler changes nothing unless somebody confirms it.
    zh: 未经确认，heeler 不会做任何更改。
  fix:
    - {en: 'Run heeler in a terminal, or add --yes.', zh: 请在终端中运行 heeler，或加上 --yes。}
  verify: {en: The output lists what heeler changed., zh: 输出中列出 heeler 所做的更改。}

- id: heeler.backup-failed
  severity: fail
  title: {en: 'The backup could not be saved, so nothing was changed', zh: 备份未能保存，因此没有做任何更改}
  why:
    en: heeler changes nothing that it has not saved first.
    zh: 凡是没有先备份的内容，heeler 一律不更改。
  fix:
    - en: 'Make room in {path} and let this user write there, or keep runs and backups somewhere else:'
      zh: '请为 {path} 腾出空间并确保当前用户可写，或者把运行记录和备份放到别处：'
      run: XDG_STATE_HOME="$(mktemp -d)" heeler
  verify: {en: The fix runs and names its backup file., zh: 修复开始执行，并显示备份文件的位置。}
