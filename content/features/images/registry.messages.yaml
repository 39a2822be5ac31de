registry.reached: {en: '{registry} answers, and its certificate is trusted', zh: '{registry} 应答正常，证书可信'}
registry.reached-plain: {en: '{registry} answers over plain HTTP', zh: '{registry} 通过明文 HTTP 应答'}
registry.reached-unverified: {en: '{registry} answers; insecure_skip_verify leaves its certificate unchecked', zh: '{registry} 应答正常；因设置了 insecure_skip_verify，未校验其证书'}
registry.logged-in: {en: Logged in, zh: 已登录}
registry.logged-in-from: {en: 'Logged in with the entry in {path}', zh: '已使用 {path} 中的凭据登录'}
registry.wants-login: {en: 'The registry wants a login, and heeler has none for it.', zh: 该仓库要求登录，而 heeler 没有它的凭据。}
registry.refuses-file: {en: 'It refuses the login in {path}.', zh: '它拒绝了 {path} 中的凭据。'}
registry.refuses-user: {en: It refuses the user name and password that were given., zh: 它拒绝了所填的用户名和密码。}
registry.may-not-read:
  en: This login may not read these images, so they may or may not be there. Harbor answers the same when their project does not exist.
  zh: 当前账号无权读取这些镜像，因此无法确定它们是否存在。项目不存在时，Harbor 也会这样应答。
registry.other-ca:
  en: '{path} is not the CA that signed it, or an intermediate certificate between the two is missing.'
  zh: '{path} 不是签发该证书的 CA，或者两者之间缺少中间证书。'
registry.plain-realm:
  en: It asks for the password over plain HTTP, so heeler did not send it. Its external URL setting should start with https.
  zh: 它要求通过明文 HTTP 提交密码，因此 heeler 没有发送。它的外部 URL 设置应以 https 开头。
registry.all-present: {en: '{total|The image is|All images are} there ({total})', zh: '镜像齐全（共 {total} 个）'}
registry.some-lacking: {en: '{count} of {total} {count|is|are} missing or unusable; {present} {present|is|are} there', zh: '共 {total} 个镜像，{count} 个缺失或不可用，{present} 个正常'}
registry.some-unknown: {en: '{count} of {total} could not be looked up', zh: '{total} 个镜像中有 {count} 个无法查询'}
registry.architecture-unread: {en: 'The CPU architecture of {count} could not be read', zh: '有 {count} 个镜像无法读取 CPU 架构'}
registry.only-for: {en: 'only {architectures}', zh: '只有 {architectures}'}
registry.listing-missing: {en: 'All {count} missing images', zh: '缺失的全部 {count} 个镜像'}
registry.listing-incomplete: {en: 'All {count} incomplete images', zh: '不完整的全部 {count} 个镜像'}
registry.listing-architecture: {en: 'All {count} images for another architecture', zh: '架构不符的全部 {count} 个镜像'}
registry.listing-forbidden: {en: 'All {count} images that may not be read', zh: '无权读取的全部 {count} 个镜像'}
registry.listing-unknown: {en: 'All {count} images that could not be checked', zh: '未能检查的全部 {count} 个镜像'}
registry.json-breaks: {en: 'the JSON breaks here; it allows no comment, stray comma or curly quote', zh: JSON 在此处出错；其中不能有注释、多余的逗号或中文引号}
