id: network-reach
order: 27
unlisted: true
title: {en: Test a listening machine's ports, zh: 测试监听端的端口}
goal: {en: 'Without SSH: test the ports of a machine that runs "heeler listen"', zh: 无 SSH 时：测试正在运行“heeler listen”的机器的端口}
help:
  en: Start "heeler listen" on the other machine first; it shows the address and the ports to give here. heeler tests each port, TCP and UDP, and how large a packet passes. It contacts only that machine and changes nothing.
  zh: 请先在另一台机器上启动“heeler listen”，它会显示此处要填写的地址和端口。heeler 会逐一测试 TCP 和 UDP 端口，并测量能通过的最大数据包。只访问那一台机器，不做任何更改。
answers:
  - key: peer
    format: network-peer
    about: {en: The address of the listening machine, zh: 监听端的地址}
  - key: ports
    format: network-ports
    about: {en: 'The ports that the listener shows, such as 6443,8472/udp', zh: '监听端显示的端口，如 6443,8472/udp'}
steps:
  - ask: peer
    stage: 1
    question: {en: 'The address that "heeler listen" shows on the other machine:', zh: 另一台机器上“heeler listen”显示的地址：}
  - ask: ports
    question: {en: 'The ports that it shows after the address:', zh: 它在地址后面显示的端口：}
  - {probe: network.reach, stage: 2}
  - id: decide
    stage: 3
    menu:
      - {label: {en: Finish this check, zh: 结束此项检查}, goto: finished, unattended: true}
      - {do: check-again, label: {en: Test again (start the listener again first), zh: 再次测试（请先重新启动监听）}}
      - summary

  - id: finished
    end:
      say:
        en: That was one direction. To test the other, run "heeler listen" here.
        zh: 以上只是一个方向。要测试反方向，请在本机运行“heeler listen”。
