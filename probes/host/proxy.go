package host

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/evidence"
)

// proxySetting is the proxy variables of one place. Its file is empty for heeler's own environment.
type proxySetting struct {
	file         string
	proxy, skips string
}

func proxyFrom(file string, get func(string) string) proxySetting {
	return proxySetting{file,
		cmp.Or(get("HTTPS_PROXY"), get("https_proxy"), get("HTTP_PROXY"), get("http_proxy")),
		cmp.Or(get("NO_PROXY"), get("no_proxy"))}
}

// proxySetting prefers the service's own variables to the shell's, which installers copy.
func (in *inspector) proxySetting() proxySetting {
	for _, fault := range in.service.Faults {
		in.couldNotRead(fault.Path, fault.Err)
	}
	service := proxyFrom("", func(name string) string { return in.service.Variable(name).Value })
	// The file that is read last has the last word on what is added.
	for _, variable := range in.service.Variables {
		if strings.HasSuffix(strings.ToUpper(variable.Name), "_PROXY") {
			service.file = variable.Path
		}
	}
	if service.proxy != "" || in.running() {
		return service
	}
	return proxyFrom("", in.env.Machine.Getenv)
}

func (p proxySetting) catches(host string) bool { return !evidence.Bypasses(p.skips, host) }

func (a *analysis) checkProxy(setting proxySetting, network network) {
	if setting.proxy == "" {
		return
	}
	var missing []string
	own := network.mainLink()
	ownCaught := own.address.IsValid() && setting.catches(own.address.String())
	if ownCaught {
		missing = append(missing, own.to.String())
	}
	if !a.isEngine() { // RKE2 and K3s add these themselves.
		missing = append(missing, setting.caughtOfCluster(a.clusterRanges())...)
	}
	finding := probes.Finding{Cause: cause.NetProxyBypassMissing, Severity: failIf(ownCaught && setting.file != "" && !a.running())}
	if server := serverURL(a.server); server != nil && setting.catches(server.Host) {
		missing = append(missing, server.Hostname())
		finding.Detail = detail(msg.HostRancherProxied(server.Hostname()))
	}
	if missing == nil {
		return
	}
	finding.Evidence = []probes.Evidence{{Subject: cmp.Or(setting.file, "env"), Text: "NO_PROXY=" + setting.skips,
		Note: msg.HostLacks(strings.Join(missing, ", "))}}
	finding.Handouts = []probes.Handout{setting.adding(missing)}
	a.find(finding)
}

func (p proxySetting) caughtOfCluster(ranges []netip.Prefix) []string {
	var caught []string
	for _, prefix := range ranges {
		if p.catches(netip.AddrPortFrom(prefix.Addr().Next(), 443).String()) {
			caught = append(caught, prefix.String())
		}
	}
	return append(caught, slices.DeleteFunc([]string{".svc", ".cluster.local"}, func(domain string) bool { return !p.catches("name" + domain) })...)
}

func (p proxySetting) adding(missing []string) probes.Handout {
	values := content.Values{key.List: strings.Trim(p.skips+","+strings.Join(missing, ","), ","), key.File: p.file}
	if p.file == "" {
		return command(msg.HostProxyInShell, content.Command("export NO_PROXY={list}\nexport no_proxy=$NO_PROXY").Fill(values))
	}
	if strings.HasSuffix(p.file, ".conf") || strings.HasSuffix(p.file, ".service") {
		return command(msg.HostProxyInFile, content.Command(`printf '\n[Service]\nEnvironment="NO_PROXY=%s"\n' {list} | sudo tee -a {file}`+"\nsudo systemctl daemon-reload").Fill(values))
	}
	// The leading newline is for a file that does not end in one.
	return command(msg.HostProxyInFile, content.Command(`printf '\nNO_PROXY=%s\n' {list} | sudo tee -a {file}`).Fill(values))
}

func serverURL(text string) *url.URL {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	if server, err := url.Parse(text); err == nil && server.Hostname() != "" {
		return server
	}
	return nil
}
