package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"heeler/tui/internal/lab/registry"
	"heeler/tui/internal/lab/standin"
)

const rancherCommandFromAWebPage = `helm install rancher ./rancher-2.7.3.tgz \ #本地图表
–namespace cattle-system
–set hostname=rancher.corp.test
–set systemDefaultRegistry=harbor.corp.test \ #私有仓库
–set useBundledSystemChart=true
–set tls=external
–set ingress.tls.source=secret
–set privateCA=true
`

func (term *terminal) retype(text string) *terminal { return term.press("C-e", "C-u").enter(text) }

func TestRancherOfflineBehindNginxByKeys(t *testing.T) {
	s := newRancherSite(t, rke2OfItsTime)
	s.hasChart(".", "rancher", "2.7.3", "< 1.26.0-0")
	s.hasChart("old", "rancher", "2.7.1", "< 1.25.0-0")
	harbor := registry.Start(t, registry.Options{Open: true})
	harbor.Load("amd64", "mirror/rancher/rancher:v2.7.3")
	// The nodes' own images find the project through this rewrite. Rancher's carry the registry's name, and do not.
	registries := s.write("registries.yaml", "mirrors: {docker.io: {endpoint: ['https://"+harbor.Address+"'], rewrite: {'^(.*)$': mirror/$1}}}")
	s.write("rancher-images.txt", "rancher/rancher:v2.7.3\nrancher/rancher-agent:v2.7.3\n")
	issuing := s.ca.Intermediate("Corp Issuing CA")
	served := issuing.Issue(rancherName)
	s.write("certs/www.crt", s.ca.Issue("www.corp.test").PEM())
	s.write("certs/server.crt", served.Alone().PEM())
	s.write("keys/old.key", issuing.Issue(rancherName).KeyPEM())
	s.write("keys/server.key", served.KeyPEM())
	s.write("ca/root.crt", s.ca.PEM())

	term := s.open(s.arguments("ca="+harbor.CAFile, "architecture=amd64", "registries="+registries)...).sees("3 nodes", "No Rancher here").choose("Check a Helm command").
		sees("Paste the Helm command").paste(rancherCommandFromAWebPage).sees("bytes so far").press("C-d").
		sees("breaks off at the end of a line").scrollsTo("typographic dashes").scrollsTo("PodSecurityPolicy, which Kubernetes 1.25 removed").
		scrollsTo("tls-ca or tls-rancher-ingress is missing").scrollsTo("X-Forwarded-Proto does not reach it").
		scrollsTo("--set privateCA=true").scrollsTo("image comes from Docker Hub").scrollsTo("has no effect with tls=external").
		choose("Let heeler install it").sees("› Offline").press("Enter")

	term.sees("a file such as").retype("old/rancher-2.7.1.tgz").sees("runs on Kubernetes up to 1.24").choose("Use another chart file").
		sees("a file such as").retype("rancher-2.7.3.tgz").sees("Rancher 2.7.3 runs on Kubernetes v1.25.7", "harbor.corp.test").
		retype("https://"+harbor.Address).sees("without https://").retype(harbor.Address).
		sees("One missing image").choose("Check that").sees("under another project").choose("Use the address").
		sees("Which registry?").press("Enter").sees("1 of 2", "mirror/rancher/rancher-agent:v2.7.3")
	harbor.Load("amd64", "mirror/rancher/rancher-agent:v2.7.3")
	term.press("r").sees("› Finish").press("Enter")

	term.sees("The DNS name", rancherName).retype("192.0.2.10").sees("An IP address does not work").retype(rancherName).
		sees("› I have one, on a load balancer").press("Enter").
		sees("The certificate for").enter("certs/www.crt").sees("does not cover the name", "www.corp.test").choose("Use another certificate").
		sees("The certificate for").retype("certs/server.crt").sees("Its private key").enter("keys/old.key").
		sees("own private key is missing").choose("Use another key").sees("Its private key").retype("keys/server.key").
		sees("No public CA signed it").enter("ca/root.crt").sees("Corp Issuing CA looks like an intermediate")
	s.write("certs/server.crt", issuing.PEM()+served.Alone().PEM())
	term.choose("Check again").sees("leads to the root CA Corp Root CA", "Rancher 2.7.3 will answer at")
	s.wrote()

	term.choose("Show me the first change").sees("cattle-system/Secret/tls-ca").choose("Go ahead").
		sees("Install Rancher 2.7.3 with Helm").scrollsTo("enabled: false").choose("Go ahead").sees("0 of 3 pods ready")
	s.hasPod("rancher-a", rancherPodWaiting("ErrImagePull", `failed to pull and unpack image "`+harbor.Address+`/rancher/rancher:v2.7.3": x509: certificate signed by unknown authority`))
	term.sees("does not trust the registry's certificate", "q quit").press("q").sees("exit status")

	must(t, s.Send("DELETE", "/api/v1/namespaces/cattle-system/pods", ""))
	term = s.runsPods().open("resume").sees("Which balancer").choose("nginx").sees("from which your balancers").enter("127.0.0.1").
		sees("Have the ingress keep").scrollsTo(`use-forwarded-headers: "true"`).choose("Go ahead").sees("/etc/nginx/conf.d/rancher.conf")
	// The balancer from before heeler, which passes TLS through to an ingress that has no certificate.
	placeholder := standin.FreeAddress(t)
	standin.ServeTLS(t, placeholder, standin.Placeholder(t), http.HandlerFunc(s.serveAsRancher))
	stop := standin.Balancer{Address: s.front, Backend: placeholder}.PassThrough(t)
	term.press("Enter").sees("✗ TLS", "placeholder certificate")
	stop()
	s.startBalancer("rancher-nginx.conf", served.KeyPEM())
	term.choose("Check again").sees("No link is broken", "✓ CA", "✓ WebSocket", "✓ server-url").choose("Finish").
		sees("bootstrap-secret").press("Enter").choose("Save my answers").sees("answers/rancher-").choose("Finish").
		sees("Rancher is ready at").press("q").sees("exit status 0")

	rancherWants(t, s.runHelm("get", "values", "rancher", "-n", "cattle-system"), "privateCA: true", "tls: external", "rancherImage: "+harbor.Address+"/mirror/rancher/rancher")
	if chain := s.generated("fullchain.crt"); chain != served.PEM()+"\n" || s.secret("tls-ca", "cacerts.pem") != s.ca.PEM()+"\n" {
		t.Fatalf("want the chain in order and the root alone in tls-ca, got:\n%s", chain)
	}
	saved, _ := filepath.Glob(filepath.Join(s.state(), "answers", "*"))
	answers, err := os.ReadFile(saved[0])
	must(t, err)
	rancherWants(t, string(answers), "rancher-tls: external", "balancer: nginx", "rancher-host: "+rancherName, "rancher-registry: "+harbor.Address+"/mirror")
	s.run(0, "report").says("(Docker or Helm): Helm", "type and version: rke2 v1.25.7+rke2r1", "Online or offline: offline")
	s.json(0, "run", "rancher", "--answers", saved[0]).open()
}

func TestRancherOnlineInChineseByKeys(t *testing.T) {
	s := newRancherSite(t, "v1.33.5+k3s1").runsPods()
	s.hasRepository()
	s.hasAddOn("traefik")
	standin.ServeTLS(t, s.front, s.ca.Issue(rancherName), http.HandlerFunc(s.serveAsRancher))
	s.open(s.arguments("--lang=zh")...).sees("没有 Rancher").choose("在此集群上安装").sees("从哪里获取").choose("在线").
		sees("安装哪个版本", "› 2.13.1", "2.12.3").press("Enter").sees("所用的域名").enter("Ｒancher．corp.test").
		sees("证书从哪里来").choose("由 Rancher 自己生成").sees("Rancher 2.13.1 的访问地址").choose("查看第一项更改").
		sees("用 Helm 安装 cert-manager").choose("执行").sees("用 Helm 安装 Rancher 2.13.1").choose("执行").
		sees("有负载均衡器吗").choose("没有").sees("设置 server-url").choose("执行").sees("请在 DNS 服务器上").choose("继续").
		sees("没有发现断点").choose("结束").sees("bootstrap-secret").press("Enter").sees("把我的回答保存到文件").choose("结束").
		sees("Rancher 已就绪").press("q").sees("exit status 0")
	rancherWants(t, s.runHelm("list", "-A"), "cert-manager-v1.20.2", "rancher-2.13.1")
	rancherWants(t, s.generated("values.yaml"), "agentTLSMode: strict", "source: rancher", "useBundledSystemChart: false")
}
