ssh-user:
  pattern: '^\w[\w.@\\-]*$'
  hint: {en: 'An account''s name looks like root or ec2-user.', zh: 账号名的写法如 root 或 ec2-user。}
sudo:
  hint: {en: Give yes or no., zh: 请填写 yes 或 no。}
