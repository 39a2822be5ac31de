package e2e

import (
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/standin"
)

func TestEndpointPassesHealthySetUps(t *testing.T) {
	allPass := func(s *site) {
		for _, check := range s.passes([]string{s.checksum(), "token=" + siteToken}).checked("pass", "knows the token").Checks {
			if check.Status != "pass" {
				s.t.Errorf("%s: %s", check.Status, check.Text)
			}
		}
	}
	onSites(t, map[string]func(*site){
		"TLS ended at nginx":   func(s *site) { allPass(s.healthy()) },
		"TLS ended at HAProxy": func(s *site) { s.haproxy(standin.HAProxyForwarding); allPass(s) },
		"TLS passed through":   func(s *site) { s.passesThrough(s.ca.Issue(rancherName)); allPass(s) },
		"intermediate chain":   func(s *site) { allPass(s.serves(s.ca.Intermediate("Corp Issuing CA").Issue(rancherName))) },
		"public CA":            func(s *site) { s.public("v2.8.5").healthy().passes(nil).says("assumed to be system-store") },
		"2.5 in Docker by address": func(s *site) {
			s.rancher.ServeTLS(s.balancer.Address, s.ca.Issue("127.0.0.1"))
			s.with(func(r *standin.Settings) { r.Version = "v2.5.7" }).
				passes([]string{"server=" + s.balancer.Address, s.checksum()}).checked("skipped", "server-url not compared").checked("pass", "checksum matches")
		},
		"self-signed certificate as cacerts": func(s *site) {
			own := standin.SelfSigned(s.t, rancherName)
			allPass(s.with(func(r *standin.Settings) { r.CACerts = own.PEM() }).serves(own))
		},
		"address as typed": func(s *site) {
			s.healthy().passes([]string{"server=ＨＴＴＰＳ：／／Rancher。corp。TEST：" + s.port + "/dashboard/#/home"}).checked("pass", "server-url is this address")
		},
		"through a proxy that alone knows the name": func(s *site) {
			s.env = append(s.env, "https_proxy=http://"+standin.StartProxy(s.t, s.balancer.Address))
			s.nameserver = standin.StartDNS(s.t)
			s.healthy().passes([]string{s.checksum(), "token=" + siteToken}).checked("pass", "Through the proxy").checked("pass", "knows the token")
		},
	})
}

func TestEndpointNamesNetworkFaults(t *testing.T) {
	onSites(t, map[string]func(*site){
		"unknown name": func(s *site) {
			s.breaksAt("dns.unresolved", "server=other.corp.test").says("does not know the name").checked("could-not-check", "not reached")
		},
		"silent DNS server": func(s *site) {
			s.breaksAt("dns.unresolved", "nameserver="+standin.DropUDP(s.t)).says("no answer in time")
		},
		"refused": func(s *site) { s.breaksAt("net.refused").says(s.balancer.Address, "grep -w "+s.port) },
		"dropped": func(s *site) { standin.DropTCP(s.t, s.balancer.Address); s.breaksAt("net.unreachable") },
		"one address of two is dead": func(s *site) {
			s.nameserver = standin.StartDNS(s.t, "127.0.0.1 "+rancherName, "127.0.0.2 "+rancherName)
			standin.DropTCP(s.t, "127.0.0.2:"+s.port)
			s.healthy().passes([]string{s.checksum(), "token=" + siteToken}, "net.unreachable").says("127.0.0.2:"+s.port).checked("pass", "knows the token")
		},
		"one address of two has the wrong certificate": func(s *site) {
			s.nameserver = standin.StartDNS(s.t, "127.0.0.1 "+rancherName, "127.0.0.2 "+rancherName)
			s.rancher.ServeTLS("127.0.0.2:"+s.port, s.ca.Issue("old.corp.test"))
			s.healthy().breaksAt("tls.hostname-mismatch").says("Seen only at 127.0.0.2")
		},
		"more addresses than a datagram holds": func(s *site) {
			var hosts []string
			for i := range 40 {
				hosts = append(hosts, fmt.Sprintf("127.0.1.%d %s", i+1, rancherName))
			}
			if count := s.breaksAt("net.refused", "nameserver="+standin.StartDNS(s.t, hosts...)).Findings[0].Count; count != len(hosts) {
				s.t.Fatalf("%d addresses were tried", count)
			}
		},
		"proxy is down": func(s *site) {
			s.env = append(s.env, "HTTPS_PROXY="+standin.FreeAddress(s.t))
			s.breaksAt("net.proxy-unusable").neverSays("port is open")
		},
		"proxy wants another password": func(s *site) {
			s.env = append(s.env, "HTTPS_PROXY=http://me:hunter2@"+standin.StartRefusingProxy(s.t, http.StatusProxyAuthRequired))
			s.breaksAt("net.proxy-unusable").says("407").neverSays("hunter2")
		},
		"proxy's password is not escaped": func(s *site) {
			s.env = append(s.env, "HTTPS_PROXY=http://me:hunter#2@"+standin.FreeAddress(s.t))
			s.breaksAt("net.proxy-unusable").says("%23").neverSays("hunter")
		},
		"NO_PROXY lacks the name": func(s *site) {
			s.env = append(s.env, "HTTPS_PROXY="+standin.StartRefusingProxy(s.t, http.StatusForbidden), "NO_PROXY=127.0.0.0/8")
			export := s.healthy().breaksAt("net.proxy-bypass-missing").says("Without the proxy").handedOut("NO_PROXY=127.0.0.0/8,")
			s.env = append(s.env, strings.Fields(export)[1:]...)
			s.passes(nil)
		},
	})
}

func TestEndpointNamesCertificateFaults(t *testing.T) {
	const day = 24 * time.Hour
	onSites(t, map[string]func(*site){
		"no SAN": func(s *site) {
			s.serves(s.ca.Issue(rancherName, standin.WithoutSAN)).breaksAt("tls.no-san").handedOut("subjectAltName=DNS:" + rancherName)
		},
		"expired intermediate": func(s *site) {
			s.serves(s.ca.Intermediate("Old CA", standin.ValidFor(-9*day, -day)).Issue(rancherName)).breaksAt("tls.expired").says("Old CA")
		},
		"clock behind": func(s *site) {
			s.passesThrough(s.ca.Issue(rancherName, standin.ValidFor(7*time.Hour, day)))
			s.with(func(r *standin.Settings) { r.ClockOffset = 8 * time.Hour }).breaksAt("node.clock-skew").finding("tls.not-yet-valid")
		},
		"plain HTTP": func(s *site) {
			s.breaksAt("tls.handshake-failed", "server=http://"+s.rancher.Address).says("plain HTTP").checked("warn", "Agents need HTTPS")
		},
		"intermediate not sent": func(s *site) {
			s.serves(s.ca.Intermediate("Corp Issuing CA").Issue(rancherName).Alone()).breaksAt("tls.chain-incomplete", s.checksum()).handedOut("tls-rancher-ingress")
		},
		"intermediate left to AIA": func(s *site) {
			elsewhere := standin.StartRancher(s.t, s.rancher.Settings())
			s.public("v2.8.5").serves(s.ca.Intermediate("R3").Issue(rancherName, standin.IssuerAt("http://"+elsewhere.Address)).Alone()).breaksAt("tls.chain-incomplete")
			neverContacted(s.t, elsewhere)
		},
		"client certificate demanded": func(s *site) {
			standin.StartHAProxy(s.t, s.balancer.Address, fmt.Sprintf("listen rancher\nbind %s ssl crt %s ca-file %s verify required\nserver node %s",
				s.balancer.Address, s.balancer.Certificate.File(), s.ca.File(), s.rancher.Address))
			s.breaksAt("tls.handshake-failed")
		},
		"CA made again": func(s *site) {
			s.serves(standin.NewCA(s.t, "Corp Root CA").Issue(rancherName)).breaksAt("tls.unknown-authority").says("right name")
		},
		"privateCA left out": func(s *site) {
			s.with(func(r *standin.Settings) { r.CACerts = "" }).healthy().breaksAt("tls.unknown-authority").handedOut("helm upgrade rancher ./rancher-2.7.3.tgz")
		},
	})
}

func TestEndpointWarnsOfWhatExpiresSoon(t *testing.T) {
	const day = 24 * time.Hour
	soon := standin.ValidFor(-day, 29*day)
	warnsOf := func(s *site, name string) {
		if evidence := s.passes(nil, "tls.expiring").finding("tls.expiring").Evidence; len(evidence) != 1 || evidence[0].Subject != name {
			s.t.Fatalf("want %s alone, got %v", name, evidence)
		}
	}
	onSites(t, map[string]func(*site){
		"an intermediate": func(s *site) { warnsOf(s.serves(s.ca.Intermediate("Old CA", soon).Issue(rancherName)), "Old CA") },
		"Rancher's CA": func(s *site) {
			old := standin.NewCA(s.t, "Old Root", soon)
			warnsOf(s.with(func(r *standin.Settings) { r.CACerts = old.PEM() }).serves(old.Issue(rancherName)), "Old Root")
		},
		"a public intermediate": func(s *site) {
			warnsOf(s.public("v2.8.5").serves(s.ca.Intermediate("R3", soon).Issue(rancherName)), "R3")
		},
		"not a CA that signs nothing": func(s *site) {
			s.with(func(r *standin.Settings) { r.CACerts = standin.NewCA(s.t, "Old Root", soon).PEM() + "\n" + r.CACerts }).healthy().passes(nil)
		},
	})
}

func TestEndpointComputesTheChecksumAsEachAgentDoes(t *testing.T) {
	onSites(t, map[string]func(*site){
		"a fingerprint": func(s *site) {
			block, _ := pem.Decode([]byte(s.ca.PEM()))
			s.healthy().breaksAt("tls.ca-checksum-mismatch", fmt.Sprintf("ca-checksum=%X", sha256.Sum256(block.Bytes))).says("The value given is")
		},
		"cacerts stored with a newline": func(s *site) {
			s.with(func(r *standin.Settings) { r.CACerts += "\n" }).healthy().passes([]string{s.checksum(), "agent=system-agent"})
			for _, agent := range []string{"docker", "cluster", ""} {
				s.breaksAt("tls.ca-checksum-mismatch", s.checksum(), "agent="+agent).says("ends in a newline")
			}
		},
		"a checksum but no cacerts": func(s *site) {
			old := s.checksum()
			s.public("v2.7.3").healthy().breaksAt("tls.cacerts-empty", old, "agent=docker")
			s.passes([]string{old, "agent=system-agent"})
		},
	})
}

func TestEndpointHeedsTheTLSMode(t *testing.T) {
	onSites(t, map[string]func(*site){
		"inferred": func(s *site) {
			s.public("v2.9.2").healthy().breaksAt("tls.cacerts-empty").checked("skipped", "assumed to be strict").handedOut("system-store")
		},
		"given": func(s *site) {
			s.public("v2.9.2").healthy().passes([]string{"tls-mode=system-store"})
			s.public("v2.8.6").breaksAt("tls.cacerts-empty", "tls-mode=strict")
		},
		"told by an upgraded Rancher": func(s *site) {
			s.public("v2.9.2").with(func(r *standin.Settings) { r.StrictVerify = "false" }).healthy().passes(nil).checked("pass", "as system-store")
		},
		"told as an exported variable": func(s *site) {
			s.with(func(r *standin.Settings) { r.StrictVerify = "false" }).healthy()
			for _, version := range []string{"v2.13.7", "v2.14.2", "v2.15.0"} {
				s.public(version).passes(nil).checked("pass", "as system-store")
			}
			s.with(func(r *standin.Settings) { r.StrictVerify = "true" }).breaksAt("tls.cacerts-empty").checked("pass", "as strict")
		},
		"public certificate with a stale cacerts": func(s *site) {
			s.public("v2.8.6").with(func(r *standin.Settings) { r.CACerts = standin.NewCA(s.t, "Old Root").PEM() })
			s.healthy().passes(nil, "tls.unknown-authority")
			s.breaksAt("tls.unknown-authority", "tls-mode=strict")
		},
	})
}

func TestEndpointNamesBalancerFaults(t *testing.T) {
	backendDown := func(status string, start func(*site)) func(*site) {
		return func(s *site) {
			s.balancer.Backend = standin.FreeAddress(s.t)
			start(s)
			s.breaksAt("lb.backend-down", s.checksum()).says(status).checked("could-not-check", "not reached")
		}
	}
	onSites(t, map[string]func(*site){
		"502 from nginx":             backendDown("502", func(s *site) { s.nginx(standin.NginxForwarding) }),
		"503 from HAProxy":           backendDown("503", func(s *site) { s.haproxy("") }),
		"nothing to pass through to": backendDown("closed before", func(s *site) { s.balancer.PassThrough(s.t) }),
		"login gateway": func(s *site) {
			elsewhere := standin.StartRancher(s.t, s.rancher.Settings())
			s.nginx("return 302 http://" + elsewhere.Address + "/login;")
			s.breaksAt("endpoint.not-rancher").says("does not follow")
			neverContacted(s.t, elsewhere)
		},
		"endless body": func(s *site) {
			standin.ServeTLS(s.t, s.balancer.Address, s.balancer.Certificate, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				for err := error(nil); err == nil; {
					_, err = w.Write([]byte(strings.Repeat("more ", 1000)))
				}
			}))
			s.breaksAt("endpoint.not-rancher").says("200 OK")
		},
		"HAProxy denies upgrades": func(s *site) {
			s.haproxy(standin.HAProxyForwarding + "http-request deny if { hdr(Upgrade) -i websocket }")
			s.breaksAt("lb.websocket-blocked").says("403")
		},
		"Kubernetes API": func(s *site) {
			s.nginx(`return 401 '{"kind": "Status", "reason": "Unauthorized"}';`)
			s.breaksAt("endpoint.not-rancher").says("This is the Kubernetes API")
		},
		"two faults": func(s *site) {
			s.balancer.Certificate = s.ca.Issue("old.corp.test")
			s.nginx("")
			s.json(1, s.arguments()...).open("tls.hostname-mismatch", "lb.forwarded-proto-missing")
		},
	})
}

func TestEndpointHandsOutConfigurationThatFixesTheFault(t *testing.T) {
	endsTLS := func(marker string, start func(t testing.TB, address, config string) func()) func(*site) {
		return func(s *site) {
			stop := s.passesThrough(standin.Placeholder(s.t))
			snippet, file := s.breaksAt("tls.ingress-default-cert", s.checksum()).handedOut(marker), s.balancer.Certificate.File()
			stop()
			// What the user is told to replace, and loopback for every interface.
			start(s.t, s.balancer.Address, strings.NewReplacer("192.0.2.11:80", s.rancher.Address,
				"/etc/nginx/fullchain.crt", file, "/etc/nginx/server.key", file, "/etc/haproxy/fullchain-and-key.pem", file,
				"listen "+s.port, "listen "+s.balancer.Address, "bind :"+s.port, "bind "+s.balancer.Address).Replace(snippet))
			s.passes([]string{s.checksum()})
		}
	}
	fixes := func(cause, rules, marker string, start func(*site, string) func()) func(*site) {
		return func(s *site) {
			stop := start(s, rules)
			snippet := s.breaksAt(cause, s.checksum()).handedOut(marker)
			stop()
			start(s, snippet)
			s.passes([]string{s.checksum()})
		}
	}
	onSites(t, map[string]func(*site){
		"loop on nginx":          fixes("lb.forwarded-proto-missing", "proxy_set_header Host $host;", "proxy_set_header", (*site).nginx),
		"loop on a bare nginx":   fixes("lb.forwarded-proto-missing", "", "proxy_set_header", (*site).nginx),
		"loop on HAProxy":        fixes("lb.forwarded-proto-missing", "", "http-request", (*site).haproxy),
		"WebSocket on nginx":     fixes("lb.websocket-blocked", "proxy_set_header X-Forwarded-Proto https;", "proxy_set_header", (*site).nginx),
		"placeholder to nginx":   endsTLS("ssl_certificate", standin.StartNginx),
		"placeholder to HAProxy": endsTLS("ssl crt", standin.StartHAProxy),
	})
}

func TestEndpointComparesServerURL(t *testing.T) {
	announces := func(url, says string) func(*site) {
		return func(s *site) {
			s.with(func(r *standin.Settings) { r.ServerURL = url }).healthy().breaksAt("register.server-url-wrong").says(says).handedOut(s.url)
		}
	}
	onSites(t, map[string]func(*site){
		"unset": announces("", "not set"),
		"another name, which is not contacted": func(s *site) {
			elsewhere, address := standin.StartRancher(s.t, s.rancher.Settings()), standin.FreeAddress(s.t)
			elsewhere.ServeTLS(address, s.balancer.Certificate)
			s.with(func(r *standin.Settings) {
				r.ServerURL = "https://" + strings.Replace(address, "127.0.0.1", rancherName, 1)
			})
			s.healthy().passes(nil, "register.server-url-wrong")
			neverContacted(s.t, elsewhere)
		},
	})
}

func TestEndpointSendsTheTokenOnlyToAVerifiedServer(t *testing.T) {
	withheld := func(s *site, status int, answers ...string) {
		s.json(status, s.arguments(append(answers, "token="+siteToken)...)...).checked("could-not-check", "Token not sent").neverSays(siteToken)
		if s.rancher.Saw(siteToken) {
			s.t.Fatal("the token was sent")
		}
	}
	onSites(t, map[string]func(*site){
		"cacerts not pinned": func(s *site) { withheld(s.healthy(), 0) },
		"checksum differs":   func(s *site) { withheld(s.healthy(), 1, "ca-checksum="+strings.Repeat("0", 64)) },
		"other CA":           func(s *site) { withheld(s.serves(standin.NewCA(s.t, "Lab CA").Issue(rancherName)), 1, s.checksum()) },
		"other name":         func(s *site) { withheld(s.serves(s.ca.Issue("old.corp.test")), 1, s.checksum()) },
		"expired": func(s *site) {
			withheld(s.serves(s.ca.Issue(rancherName, standin.ValidFor(-2*time.Hour, -time.Hour))), 1, s.checksum())
		},
		"public CA": func(s *site) {
			s.public("v2.8.5").healthy().passes([]string{"token=" + siteToken}).checked("pass", "knows the token")
		},
		"wrong token": func(s *site) {
			s.healthy().breaksAt("register.token-invalid", s.checksum(), "token=not-this-one").neverSays("not-this-one", "node-token")
			if !s.rancher.Saw("not-this-one") {
				s.t.Fatal("the token was not sent")
			}
		},
	})
}

func TestEndpointRefusesAnswersThatItCannotUse(t *testing.T) {
	t.Parallel()
	s := newSite(t).healthy()
	for _, answer := range []string{"server=rancher corp", "server=https://me:hunter2@" + rancherName, "ca-checksum=abc", "agent=rke", "tls-mode=on", "nameserver=127.0.0.1:dns"} {
		s.json(2, s.arguments(answer)...).open("endpoint.answer-invalid").neverSays("hunter2")
	}
	s.run(2, "run", "endpoint", "--plain").says("server")
	neverContacted(t, s.rancher)
}

func neverContacted(t testing.TB, rancher *standin.Rancher) {
	t.Helper()
	if requests := rancher.Requests(); len(requests) > 0 {
		t.Fatalf("want no request, got %v", requests)
	}
}

func BenchmarkEndpointHealthy(b *testing.B) {
	s := newSite(b).healthy()
	for b.Loop() {
		reportMemory(b, s.passes([]string{s.checksum(), "token=" + siteToken}).outcome)
	}
}

func BenchmarkEndpointDropped(b *testing.B) {
	s := newSite(b)
	s.nameserver = standin.StartDNS(b, "127.0.0.1 "+rancherName, "127.0.0.2 "+rancherName, "127.0.0.3 "+rancherName)
	for _, host := range []string{"127.0.0.1", "127.0.0.2", "127.0.0.3"} {
		standin.DropTCP(b, host+":"+s.port)
	}
	for b.Loop() {
		s.breaksAt("net.unreachable")
	}
}
