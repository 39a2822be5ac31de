finish.tally: {en: '{count} of {total} operators are ready.', zh: '{total} 个 operator 中已有 {count} 个就绪。'}
finish.installed: {en: 'OpenShift {version} is installed; all {total} operators are ready', zh: 'OpenShift {version} 已安装完成，{total} 个 operator 全部就绪'}

finish.no-registry: {en: This cluster has no image registry of its own, zh: 此集群没有内部镜像仓库}
finish.no-storage: {en: 'Its state is {state}. Until it has storage, builds have nowhere to put images.', zh: '当前状态为 {state}。配置存储之前，构建出的镜像无处存放。'}
finish.still-removed: {en: 'Storage is set, but does nothing while the state is Removed.', zh: 存储已经配置，但状态仍是 Removed，因此没有生效。}
finish.empty-dir: {en: 'It uses emptyDir, and loses every image when its pod restarts.', zh: 它使用的是 emptyDir，Pod 一重启镜像就会全部丢失。}
finish.storage: {en: 'The image registry is {state}, on {storage}', zh: '内部镜像仓库状态为 {state}，存储为 {storage}'}
finish.claim-bound: {en: 'The image registry is on, and its claim {claim} is bound', zh: '内部镜像仓库已启用，PVC {claim} 已绑定'}
finish.claim-absent: {en: there is no such claim, zh: 这个 PVC 不存在}
finish.new-claim: {en: 'new, from the default storage class', zh: 新建，使用默认存储类}
finish.nfs-answers: {en: '{host} answers on the NFS port', zh: '{host} 的 NFS 端口有响应'}
finish.claim-taken: {en: '{claim} already uses the volume {volume}.', zh: '{claim} 已经在使用存储卷 {volume}。'}
finish.volume-taken: {en: 'A volume called {volume} exists, for another export or an earlier claim.', zh: '已存在名为 {volume} 的存储卷，它指向别的目录或属于以前的 PVC。'}
finish.no-default-class: {en: 'The cluster has no default storage class, so a new claim would wait for ever.', zh: 集群没有默认存储类，新建的 PVC 会一直等待。}
finish.make-volume: {en: Describe the NFS export as a volume, zh: 把 NFS 导出目录登记为存储卷（PV）}
finish.make-claim: {en: Claim storage for the registry, zh: 为镜像仓库申领存储（PVC）}
finish.switch-on: {en: 'Switch the registry on (Managed), with its storage', zh: 启用镜像仓库（Managed）并指定存储}
finish.warn-images-lost: {en: Images in the present storage are not carried over., zh: 现有存储中的镜像不会被迁移。}
finish.warn-export:
  en: '{host} must export the folder like this, and let any user write in it. heeler cannot check that.'
  zh: '{host} 必须按如下方式导出该目录，并允许任何用户写入。heeler 无法检查这一点。'

finish.admins: {en: 'Administrators who can log in: {names}', zh: '可以登录的管理员：{names}'}
finish.other-providers: {en: 'No local administrator; users log in through {names}', zh: '没有本地管理员；用户通过 {names} 登录'}
finish.name-reserved: {en: kubeadmin is the installer's own temporary user., zh: kubeadmin 是安装程序自带的临时用户。}
finish.name-taken: {en: '{name} is somebody who logs in another way ({provider}).', zh: '{name} 已属于通过其他方式（{provider}）登录的用户。'}
finish.password-length: {en: 'A password has at least {least} characters and at most {most} bytes, on one line.', zh: '密码至少 {least} 个字符、最多 {most} 字节，且不能换行。'}
finish.passwords-differ: {en: The two passwords differ., zh: 两次输入的密码不一致。}
finish.add-user: {en: 'Add the user to the password file, and keep the others', zh: 把该用户加入密码文件，保留其他用户}
finish.add-provider: {en: 'Add the password file as a way to log in, and keep the others', zh: 把密码文件添加为一种登录方式，保留其他方式}
finish.bind-admin: {en: Give the user the role cluster-admin, zh: 授予该用户 cluster-admin 角色}
finish.warn-password-replaced: {en: This user exists. The old password will stop working., zh: 该用户已存在，原来的密码将失效。}
finish.warn-first-login:
  en: The role goes to whoever first logs in under this name, through any provider. So log in soon.
  zh: 无论通过哪种登录方式，最先用这个名字登录的人都会得到该角色，因此请尽快登录。

finish.no-plan: {en: Without the plan heeler cannot see whether bootstrap.ign is still served, zh: 没有规划文件，无法确认 bootstrap.ign 是否仍可下载}
finish.withdrawn: {en: The file server no longer gives out bootstrap.ign, zh: 文件服务器已不再提供 bootstrap.ign}
finish.no-file-server: {en: 'bootstrap.ign is not in the folder, but {url} could not be asked: {error}', zh: '目录中已没有 bootstrap.ign，但无法访问 {url} 来确认：{error}'}
finish.still-needed: {en: bootstrap.ign stays on the file server until bootstrap is complete, zh: bootstrap 完成之前，bootstrap.ign 仍需保留在文件服务器上}
