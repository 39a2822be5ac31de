package redact

import (
	"regexp"
	"slices"
	"strings"
)

// publicDomains are registries, mirrors, projects and API groups: nobody's own, with all that is under them.
var publicDomains = setOf(`docker.io docker.com quay.io gcr.io ghcr.io k8s.io x-k8s.io kubernetes.io k3s.io rke2.io cattle.io
	rancher.com rancher.io rancher.cn cnrancher.com suse.com suse.de opensuse.org redhat.com redhat.io openshift.io openshift.com okd.io coreos.com
	github.com githubusercontent.com gitlab.com gitee.com golang.org gopkg.in go.dev etcd.io uber.org helm.sh cert-manager.io jetstack.io
	letsencrypt.org longhorn.io harvesterhci.io kubevirt.io istio.io cilium.io tigera.io projectcalico.org traefik.io containo.us containerd.io
	opencontainers.org nginx.org nginx.com curl.se centos.org ubuntu.com canonical.com debian.org freedesktop.org googleapis.com cncf.io
	fedoraproject.org rockylinux.org almalinux.org kernel.org gnu.org apache.org python.org pypi.org npmjs.org ntp.org w3.org ietf.org
	prometheus.io grafana.com grafana.net opentelemetry.io coredns.io metallb.io kube-vip.io argoproj.io fluxcd.io ovn.org metal3.io
	operatorframework.io neuvector.com haproxy.org goharbor.io min.io mobyproject.org nvidia.com nvcr.io elastic.co bitnami.com
	microsoft.com google.com cloudflare.com digicert.com openssl.org snapcraft.io systemd.io ecr.aws launchpad.net netplan.io rsyslog.com wireguard.com oam.dev
	kubernetes.github.io prometheus-community.github.io kubernetes-sigs.github.io rancher.github.io
	daocloud.io daocloud.vip docker-cn.com dockerproxy.com dockerproxy.net dockerproxy.cn 1ms.run 1panel.live xuanyuan.me azk8s.cn goproxy.cn goproxy.io
	ghproxy.com npmmirror.com openeuler.org kylinos.cn kubesphere.io baidu.com
	mirrors.aliyun.com ntp.aliyun.com developer.aliyun.com mirrors.cloud.aliyuncs.com mirrors.ustc.edu.cn tuna.tsinghua.edu.cn
	mirrors.sjtug.sjtu.edu.cn mirror.sjtu.edu.cn docker.nju.edu.cn mirrors.nju.edu.cn mirror.nju.edu.cn mirrors.zju.edu.cn mirrors.bfsu.edu.cn mirror.iscas.ac.cn
	mirrors.163.com c.163.com mirror.baidubce.com ccs.tencentyun.com mirrors.tencent.com mirrors.cloud.tencent.com mirrors.tencentyun.com
	mirrors.huaweicloud.com repo.huaweicloud.com
	cluster.local ingress.local localhost.localdomain in-addr.arpa ip6.arpa docker.internal vsphere.local`)

// sharedDomains are providers'. The provider, its services and its regions stay; a customer's label gets an alias.
var (
	sharedDomains = setOf(`aliyuncs.com myhuaweicloud.com tencentcloudcr.com myqcloud.com volces.com amazonaws.com amazonaws.com.cn
		compute.internal ec2.internal azurecr.io azure.com windows.net azmk8s.io github.io pkg.dev digitaloceanspaces.com sslip.io nip.io xip.io`)
	providerLabel = regexp.MustCompile(`^(?:(?:registry|registry-vpc|oss|s3|cos|obs|tos|cr)-)?(?:cn|ap|us|eu|me|sa|ca|af)-[a-z]+(?:-\d)?(?:-internal)?$|^(?:rancher-mirror|registry-vpc|swr|dkr|ecr|elb|eks|ec2|sts|rds|cos|obs|blob|compute(?:-\d)?|[a-z]{3}\d)$`)
)

// topLevels end a name that is taken for a host wherever it stands. Those that also end
// file names and fields (sh, py, go, name, target) count only where nothing but a host can stand.
var topLevels = setOf(`com net org edu gov mil int biz io co ai app dev cloud tech xyz top vip site online ltd
	cn hk tw mo jp kr sg my vn th in au nz us ca uk de fr nl be ch at it es pt se dk fi cz ru ua eu br mx ar za tr me cc tv
	ie il ir hu ro gr sk lt lv ee bg hr pk kz ae cl
	local localdomain lan internal intranet intra corp home private lab test example invalid idc loc`)

// secondLevels stand between a company's name and a country's.
var secondLevels = setOf("com net org edu gov co ac")

// fileEndings follow a host's name in the names of its files.
var fileEndings = setOf("crt key pem csr cer conf cfg log yaml yml json zone db ign txt tar gz tgz zst zip toml repo iso xml html sock bak tmp")

// notTopLevels end the dotted names of files, units, kinds and Services.
var notTopLevels = setOf(`go py js so rs c h d md service slice scope socket target mount timer device apps batch extensions policy autoscaling
	svc pod v1 default kube-system cattle-system exe rpm deb lock pid name`)

// suffixIn is the index of the label at which the longest of the domains starts, or -1.
func suffixIn(name string, domains set) int {
	const longestDomain = 40
	for i := 0; ; i++ {
		if len(name) <= longestDomain && domains[name] {
			return i
		}
		var more bool
		if _, name, more = strings.Cut(name, "."); !more {
			return -1
		}
	}
}

// isPublic also knows a volume's path as systemd writes it, with dashes for slashes.
func isPublic(name string) bool {
	return suffixIn(name, publicDomains) >= 0 || hasAnySuffix(name, "volumes-kubernetes.io", "plugins-kubernetes.io")
}

// dotted is a name under a domain that is not public.
type dotted struct {
	hosts  []string
	domain string
	// shared: the domain is a provider's, and stays.
	shared bool
}

// split finds the domain in a dotted name.
func (n *names) split(name string) (dotted, bool) {
	const longestName = 300
	if len(name) > longestName || !strings.Contains(name, ".") || !some(name[strings.IndexByte(name, '.'):], isLetter) {
		return dotted{}, false
	}
	labels := strings.Split(name, ".")
	end := len(labels)
	if i := slices.Index(labels, "node-password"); i > 0 {
		end = i
	}
	for end > 0 && fileEndings[labels[end-1]] {
		end--
	}
	if end < 2 {
		return dotted{}, false
	}
	// A name may go on after its domain, as a Secret's or a snapshot's does.
	joined := false
	if i := strings.IndexAny(labels[end-1], "-_"); i > 0 && !n.domains[lowered(labels[end-2]+"."+labels[end-1])] {
		joined, labels[end-1] = true, labels[end-1][:i]
	}
	lower := lowered(strings.Join(labels[:end], "."))
	start, last := suffixIn(lower, sharedDomains), lowered(labels[end-1])
	d := dotted{shared: start >= 0}
	if isPublic(lower) {
		return d, false
	}
	if !d.shared {
		start = end - 2
		learned := n.domains[lowered(labels[start])+"."+last]
		if !learned && (!topLevels[last] || isCode(labels[:end]) || joined && last != "com" && last != "cn") {
			return d, false
		}
		if start > 0 && secondLevels[lowered(labels[start])] {
			start--
		}
	}
	d.hosts, d.domain = labels[:start], lowered(strings.Join(labels[start:end], "."))
	return d, true
}

var (
	fieldRoots = setOf("spec status metadata io rc net kernel fs vm")
	// wordLevels are top levels that are also the last word of many a setting.
	wordLevels = setOf("ca in at it us me be int app dev top site test home private cloud online invalid ro")
)

// isCode spares Go names such as time.Local and settings such as spec.tls.ca.
func isCode(labels []string) bool {
	last := labels[len(labels)-1]
	return some(last, isUpper) && some(last, isLower) || fieldRoots[labels[0]] || slices.Contains(labels, "") ||
		wordLevels[last] && len(labels) == 2 && isOrdinary(labels[0])
}
