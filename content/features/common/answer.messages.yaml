answer.refused: {en: '"{value}" will not do: {reason}', zh: '“{value}”不可用：{reason}'}
answer.not-a-registry: {en: 'a registry looks like registry.example.com:5000, with or without a /project after it', zh: '镜像仓库的写法如 registry.example.com:5000，后面可以带 /项目名'}
answer.not-a-range: {en: '{text} is not a range such as 10.42.0.0/16', zh: '{text} 不是 10.42.0.0/16 这样的网段'}
