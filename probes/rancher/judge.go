package rancher

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/chart"
)

// remarks gathers what is to be said of single values.
type remarks struct{ wrong, doubtful []probes.Evidence }

func remark(key, value string, note content.Message) probes.Evidence {
	return probes.Evidence{Subject: key, Text: value, Note: note}
}

func (r remarks) report(of probes.Ref, report *probes.Report) {
	if len(r.wrong) > 0 {
		report.Find(probes.Finding{Cause: cause.HelmValuesWrong, Object: of, Evidence: r.wrong})
	}
	if len(r.doubtful) > 0 {
		report.Find(probes.Finding{Cause: cause.HelmValuesDoubtful, Object: of, Evidence: r.doubtful})
	}
	if len(r.wrong)+len(r.doubtful) == 0 {
		report.Check(probes.Pass, msg.RancherValuesAgree)
	}
}

// judge holds the values against each other.
func (c configuration) judge(traits chart.Traits) remarks {
	var r remarks
	if !isHostName(c.host) && !strings.Contains(c.host, "<") {
		r.wrong = append(r.wrong, remark("hostname", c.host, msg.RancherValueHost))
	}
	if strings.Contains(c.registry, "://") {
		r.wrong = append(r.wrong, remark("systemDefaultRegistry", c.registry, msg.RancherValueScheme))
	}
	strict := c.agentTLSMode == "strict" || c.agentTLSMode == "" && traits.StrictByDefault
	if strict && c.tls != SelfMade && !c.privateCA {
		r.wrong = append(r.wrong, remark("privateCA", "", msg.RancherValueStrict))
	}
	if c.registry != "" && !traits.RegistryMovesImage && imageRegistry(c.image) == "" {
		r.doubtful = append(r.doubtful, remark("rancherImage", "", msg.RancherValueImage(c.registry)))
	}
	if c.registry != "" && !c.bundled && c.proxy == "" {
		r.doubtful = append(r.doubtful, remark("useBundledSystemChart", "", msg.RancherValueBundled))
	}
	return r
}

func isHostName(host string) bool {
	_, err := netip.ParseAddr(host)
	return err != nil && len(validation.IsDNS1123Subdomain(host)) == 0
}

// imageRegistry is what stands before rancher/ in an image's name, unless that is Docker Hub.
func imageRegistry(image string) string {
	registry := image[:max(0, strings.LastIndex(image, "/rancher/"))]
	if registry == "docker.io" || registry == "index.docker.io" {
		return ""
	}
	return registry
}

// judgeAgainstCluster holds the values against the cluster.
func (s *State) judgeAgainstCluster(c configuration, report *probes.Report) {
	if c.tls.needsCertManager() && s.issuers == nil {
		find(report, s.judgeIssuers())
	}
	s.judgeSecrets(c, report)
	if c.tls == External {
		s.judgeForwarding(c.host, report)
	}
}

// suggest makes the configuration the default of each question. What would be refused as an answer is left out.
func (c configuration) suggest(report *probes.Report) {
	if isHostName(c.host) {
		report.Fact(key.FoundHost, c.host)
	}
	if !strings.Contains(c.registry, "://") && !strings.Contains(c.registry, "<") {
		report.Fact(key.FoundRegistry, c.registry)
	}
	report.Fact(key.FoundSource, c.source())
	report.Fact(key.FoundTLS, string(c.tls))
	report.Fact(key.FoundEmail, c.email)
	report.Fact(key.FoundProxy, withoutPassword(c.proxy))
	if count, _ := strconv.Atoi(c.replicas); count != 0 {
		report.Fact(key.FoundReplicas, c.replicas)
	}
}

// source is empty unless the values show an offline install.
func (c configuration) source() string {
	if c.bundled {
		return key.RancherSourceIsOffline
	}
	return ""
}

// summarise fills the head of a forum post.
func summarise(answers content.Values, version, source string, report *probes.Report) {
	report.Fact(key.RancherVersion, version)
	report.Fact(key.InstallOption, "Helm")
	report.Fact(key.Connectivity, source)
	report.Fact(key.LocalCluster, strings.TrimSpace(answers[key.Distribution]+" "+answers[key.KubernetesVersion]))
}

// withoutPassword keeps a proxy's account out of the saved run, which would mask it.
func withoutPassword(proxy string) string {
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	address, err := url.Parse(proxy)
	if err != nil || address.Host == "" {
		return ""
	}
	return address.Scheme + "://" + address.Host
}
