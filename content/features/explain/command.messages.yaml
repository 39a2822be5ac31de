command.token-not-filled-in:
  en: 'From Rancher 2.13.8, 2.14.4 and 2.15, a command that is read with kubectl has {placeholder} where its token belongs.'
  zh: '从 Rancher 2.13.8、2.14.4 和 2.15 起，用 kubectl 读到的命令中，令牌的位置是 {placeholder}。'
