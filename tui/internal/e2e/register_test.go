package e2e

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/registry"
	"heeler/tui/internal/lab/standin"
)

// words are what each language says at the same place.
type words struct{ en, zh string }

func inBothLanguages(t *testing.T, play func(t *testing.T, lang string, say func(en, zh string) string)) {
	for _, lang := range []string{"en", "zh"} {
		t.Run(lang, func(t *testing.T) {
			play(t, lang, func(en, zh string) string { return map[string]string{"en": en, "zh": zh}[lang] })
		})
	}
}

func (s *site) dockerCommand(flags string) string {
	return fmt.Sprintf("sudo docker run -d --net=host rancher/rancher-agent:v2.7.3 --server %s --token %s --ca-checksum %s %s", s.url, siteToken, s.rancher.Settings().Checksum(), flags)
}

func (s *site) importCommand(token string) string {
	return "curl --insecure -sfL " + s.url + "/v3/import/" + token + "_c-m-1.yaml | kubectl apply -f -"
}

// register finds faults of this machine too, so the test looks at the findings and not at the exit status.
func (s *site) register(command string) document {
	s.t.Helper()
	return s.json(anyVerdict, "run", "register", "--set", "nameserver="+s.nameserver, "--set", "command="+command)
}

func (d document) startsWith(ids ...string) document {
	d.t.Helper()
	if len(d.Findings) < len(ids) || !slices.EqualFunc(d.Findings[:len(ids)], ids, func(f finding, id string) bool { return f.ID == id }) {
		d.t.Fatalf("want %v first in:\n%s", ids, d.stdout)
	}
	return d
}

func TestRegisterChecksACommandWithoutRunningIt(t *testing.T) {
	onSites(t, map[string]func(*site){
		"a sound command": func(s *site) {
			s.healthy().register(s.dockerCommand("--etcd --worker")).checked("pass", "token").says("--token [REDACTED] --ca-checksum", "RKE1").neverSays(siteToken)
			s.run(0, "report").neverSays(siteToken, "corp")
			s.leftNoTraceOf(siteToken)
		},
		"a sound import": func(s *site) {
			s.healthy().with(func(r *standin.Settings) { r.Token = "short-and-odd" })
			s.json(0, "run", "register", "--set", "nameserver="+s.nameserver, "--set", "command="+s.importCommand("short-and-odd")).open().neverSays("and-odd")
			s.leftNoTraceOf("and-odd")
		},
		"another cluster's token": func(s *site) {
			s.healthy().register(strings.Replace(s.dockerCommand("--worker"), siteToken, strings.Repeat("z", 54), 1)).startsWith("register.token-invalid")
		},
		"damage and an unknown flag": func(s *site) {
			result := s.healthy().register(strings.ReplaceAll(s.dockerCommand("--insecure --worker"), " --token", " \\ # 令牌\n–token")+" ; touch ran").
				startsWith("command.broken-continuation", "command.typographic-characters", "register.unknown-flag")
			if handed := result.finding("register.command").Commands[0]; handed != strings.Replace(s.dockerCommand("--worker"), siteToken, "[REDACTED]", 1) {
				s.t.Errorf("handed over %s", handed)
			}
		},
		"no checksum": func(s *site) {
			s.healthy().register("docker run rancher/rancher-agent --server " + s.url + " --token " + siteToken + " --worker").finding("register.checksum-missing")
			if s.rancher.Saw(siteToken) {
				s.t.Error("the token was sent to a server that nothing vouched for")
			}
		},
		"a download that this machine does not trust": func(s *site) {
			command := "curl -fL " + s.healthy().url + "/system-agent-install.sh | sudo sh -s - --token " + siteToken + " --" + strings.Replace(s.checksum(), "=", " ", 1) + " --worker"
			s.register(command).checked("pass", "signed by Rancher's CA").says("register.download-untrusted", "tick Insecure")
			s.register(strings.Replace(command, "-fL", "--insecure -fL", 1)).neverSays("download-untrusted")
			s.json(0, "run", "register", "--set", "nameserver="+s.nameserver, "--set", "command=kubectl apply -f "+s.url+"/v3/import/"+siteToken+".yaml").open("register.download-untrusted")
			s.env = append(s.env, "SSL_CERT_FILE="+s.write("ca.pem", s.ca.PEM()))
			s.register(command).neverSays("download-untrusted")
		},
		"not a command": func(s *site) {
			s.json(2, "run", "register", "--set", "command=helm list").open("register.not-a-command")
			s.onMachine(nil).run(2, "run", "register").says(`"command" is missing`)
		},
	})
}

// A balancer that passes 443 through to an ingress without a certificate: the browser opens, no agent can join.
func TestABeginnersRegistrationBehindThePlaceholderCertificate(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lang string, say func(en, zh string) string) {
		s := newSite(t)
		s.onMachine(nil)
		stop := s.passesThrough(standin.Placeholder(t))
		term := s.open("run", "register", "--lang", lang, "--set", "nameserver="+s.nameserver).choose(say("I am about to run", "我正准备执行")).
			sees("ctrl+d").paste(s.importCommand(siteToken)).press("C-d").
			sees(say("breaks here", "断在这里"), say("placeholder certificate", "占位证书")).scrollsTo("tls=external")

		stop()
		s.healthy()
		term.press("r").sees(say("Nothing that was checked stands in the way", "都不妨碍注册")).
			choose(say("Give me the command", "给出命令")).sees(s.importCommand(siteToken))
	})
}

const (
	waiting = `level=info msg="Waiting for node to register. Either cluster is not ready for registering"`
	agent   = "rancher/rancher-agent:v2.5.12"
)

func TestAWorkerNamedLocalhostGetsNoPlan(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lang string, say func(en, zh string) string) {
		u := newUser(t).onMachine(nil)
		u.hasContainer("eager_bell", agent, `level=info msg="Rancher agent version v2.5.12 is starting"`, `level=info msg="Option requestedHostname=localhost"`,
			`level=info msg="Connecting to wss://rancher.acme.lan/v3/connect/register with token `+siteToken+`"`, waiting, `level=info msg="Starting plan monitor, checking every 15 seconds"`)
		u.open("--lang", lang).choose(say("Register a node", "注册节点")).sees("› "+say("I ran it", "我已在节点上执行")).press("Enter").
			sees(say("calls itself localhost", "主机名是 localhost"), say("given it no plan", "没有给它下发计划")).scrollsTo("hostnamectl set-hostname").scrollsTo("docker logs --tail 200 eager_bell")
		u.run(0, "report", "--lang", lang).says("v2.5.12", `msg="Option requestedHostname=localhost"`).neverSays(siteToken, "acme", "stderr")
	})
}

// asRancher defines Rancher's kinds, and makes a cluster "shop" with these nodes' specs.
func (a *admin) asRancher(serverURL, ready string, nodes ...string) (id string) {
	a.t.Helper()
	id = "c-" + strings.ToLower(rand.Text()[:8])
	a.defineIn("Cluster", "Cluster", "management.cattle.io", "v3")
	a.defineIn("Cluster", "Setting", "management.cattle.io", "v3")
	a.define("Node", "management.cattle.io", "v3")
	a.create(namespaceWith(id))
	post := func(path, kind, body string) {
		must(a.t, a.Send("POST", "/apis/management.cattle.io/v3/"+path, `{"apiVersion":"management.cattle.io/v3","kind":"`+kind+`",`+body+`}`))
	}
	post("settings", "Setting", `"metadata":{"name":"server-url"},"value":"`+serverURL+`"`)
	post("clusters", "Cluster", `"metadata":{"name":"local"}`)
	post("clusters", "Cluster", `"metadata":{"name":"`+id+`"},"spec":{"displayName":"shop"},"status":{"conditions":[{"type":"Ready","status":"`+ready+`"}]}`)
	for i, node := range nodes {
		post("namespaces/"+id+"/nodes", "Node", fmt.Sprintf(`"metadata":{"name":"m-%d"},%s`, i, node))
	}
	return id
}

func node(name, address, roles, status string) string {
	return fmt.Sprintf(`"spec":{"requestedHostname":%q,"customConfig":{"address":%q},%s},"status":{%s}`, name, address, roles, status)
}

const everyRole = `"etcd":true,"controlPlane":true,"worker":true`

func TestOnlyEtcdIsRegisteredWithRancherInDocker(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lang string, say func(en, zh string) string) {
		a := newAdmin(t, clusters[lab.Newest])
		a.asRancher("https://rancher.acme.lan", "False", node("etcd1", "192.0.2.1", `"etcd":true`,
			`"conditions":[{"type":"Registered","status":"Unknown","message":"waiting to register with Kubernetes"}]`))
		a.onMachine(nil).hasContainer("rancher", "rancher/rancher:v2.5.7", "started")
		a.hasProgram("docker", fmt.Sprintf(`[ "$1 $2 $3 $4" = "exec -- rancher kubectl" ] && shift 4 && exec %s/kubectl --kubeconfig %s "$@"`, a.Bin, a.Kubeconfig(lab.Admin)))

		a.open("run", "register", "--lang", lang).sees("› "+say("I ran it", "我已在节点上执行")).press("Enter").
			sees("--controlplane --worker", "etcd1 192.0.2.1 etcd")
		if lang == "en" {
			a.json(1, "run", "triage").says("no node with --controlplane --worker", "docker logs --tail 200 rancher")
			a.run(0, "report").says("no node with --controlplane").neverSays("etcd1", "192.0.2.1")
		}
		a.wrote()
	})
}

func TestRanchersRecordsNameTheCause(t *testing.T) {
	planned := `"nodePlan":{"version":1}`
	first := node("a", "192.0.2.1", everyRole, "")
	for name, test := range map[string]struct {
		serverURL string
		nodes     []string
		want      []string
	}{
		"healthy":    {"https://r.test", []string{first, node("b", "192.0.2.2", `"worker":true`, planned)}, nil},
		"no plan":    {"https://r.test", []string{first, node("localhost", "192.0.2.2", `"worker":true`, "")}, []string{"node.hostname-localhost", "register.no-plan"}},
		"server-url": {"https://localhost:8443", []string{first}, []string{"register.server-url-wrong"}},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAdmin(t, clusters[lab.Oldest])
			a.asRancher(test.serverURL, "True", test.nodes...)
			a.onMachine(nil).json(min(1, len(test.want)), "run", "register", "--kubeconfig", a.Kubeconfig(lab.Admin)).open(test.want...).
				neverSays("delete node", "get nodes", "<new-name>") // The kubeconfig is not that of these nodes' cluster.
		})
	}
}

func TestAMachinesWaitingMessageSaysWhereToLook(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	id := a.asRancher("https://r.test", "False")
	a.define("Machine", "cluster.x-k8s.io", "v1beta1")
	must(t, a.Send("POST", "/apis/cluster.x-k8s.io/v1beta1/namespaces/"+id+"/machines", `{"apiVersion":"cluster.x-k8s.io/v1beta1","kind":"Machine",
		"metadata":{"name":"custom-1","labels":{"cluster.x-k8s.io/cluster-name":"shop","rke.cattle.io/etcd-role":"true","rke.cattle.io/control-plane-role":"true"}},
		"status":{"conditions":[{"type":"Reconciled","status":"Unknown","message":"waiting for agent to check in and apply initial plan"}]}}`))
	a.onMachine(nil).json(1, "run", "register", "--context", "lab").open("register.roles-incomplete").
		says("no node with --worker.", "journalctl -u rancher-system-agent")
}

func TestRegisterAsksForTheKubeconfigThatEachSideNeeds(t *testing.T) {
	a := newAdmin(t, clusters[lab.Oldest])
	a.asRancher("https://localhost:8443", "True", node("a", "192.0.2.1", everyRole, ""))
	onNode := newUser(t).onMachine(nil)
	onNode.hasContainer("eager_bell", agent, waiting)
	onNode.open("run", "register", "--set", "situation=hangs").choose("Look at Rancher's own records").sees("Download KubeConfig").
		enter(`"` + a.Kubeconfig(lab.Admin) + `"`).sees("Use another kubeconfig file").scrollsTo("https://localhost:8443")

	other := newAdmin(t, clusters[lab.Newest])
	other.onMachine(nil).open("run", "register", "--set", "situation=import").sees("agent's pod").choose("Go on").sees("v1.34").
		choose("Use another kubeconfig file").sees("Path of the kubeconfig of the cluster being imported").enter(a.Kubeconfig(lab.Admin)).sees("v1.20")
}

func TestAnImportIsJudgedByItsAgentsPod(t *testing.T) {
	a := onEmptyCluster(t, lab.Oldest)
	a.onMachine(nil)
	look := []string{"run", "register", "--set", "situation=import"}
	a.json(1, look...).open("register.agent-absent")

	a.create(namespaceWith("cattle-system", ranchers), `{apiVersion: v1, kind: Pod, metadata: {name: rancher, namespace: cattle-system, labels: {app: rancher}}, spec: {containers: [{name: main, image: a}]}}`)
	t.Cleanup(func() {
		a.forceAtOnce("cattle-system")
		a.remove(0, "cattle-system")
	})
	a.json(1, look...).open("register.ranchers-own-cluster")

	a.create(`{apiVersion: v1, kind: Pod, metadata: {name: agent, namespace: cattle-system, labels: {app: cattle-cluster-agent}},
  spec: {containers: [{name: main, image: a, env: [{name: CATTLE_SERVER, value: "https://r.test"}]}]}}`)
	crashes := func(message string) {
		must(t, a.Send("PATCH", "/api/v1/namespaces/cattle-system/pods/agent/status", `{"status":{"containerStatuses":[{"name":"main","image":"a","imageID":"","ready":false,"restartCount":3,
			"state":{"waiting":{"reason":"CrashLoopBackOff"}},"lastState":{"terminated":{"exitCode":1,"message":"`+message+`"}}}]}}`))
	}
	crashes("ERROR: The environment variable CATTLE_CA_CHECKSUM is set but there is no CA certificate configured at https://r.test/v3/settings/cacerts")
	for _, flow := range [][]string{look, {"run", "triage"}} {
		if fix := a.json(1, append(flow, "--context", "lab")...).finding("tls.cacerts-empty").Fix; !strings.Contains(fix, "tls-ca") || strings.Contains(fix, "--context") {
			t.Errorf("%v: want the secret made on Rancher's cluster, not on this one:\n%s", flow, fix)
		}
	}
	a.run(0, "report").says("Local cluster's type and version: v1.20", "Kubernetes version: (not known)")
	crashes("ERROR: https://r.test/ping is not accessible (Could not resolve host: r.test)")
	a.json(1, look...).open("dns.unresolved").says("CrashLoopBackOff", "says nothing about a pod", "endpoint --set server=https://r.test")
}

func TestTheGuideWatchesTheAgentUntilItHasJoined(t *testing.T) {
	s := newSite(t).healthy()
	s.onMachine(nil).hasContainer("earlier", agent, `level=info msg="Starting plan monitor, checking every 120 seconds"`)
	term := s.open("run", "register", "--set", "nameserver="+s.nameserver, "--set", "command="+s.dockerCommand("--worker")).
		sees("› I am about to run").press("Enter").choose("Give me the").sees("This is the command to run").press("Enter").sees("Watching the agent's log")
	s.hasContainer("agent", agent, waiting, `level=info msg="Starting plan monitor, checking every 15 seconds"`)
	// Neither an earlier success nor having no plan yet ends the watch.
	must(t, lab.Eventually(patience, func() error {
		if screen := term.screen(); !regexp.MustCompile(`\b(?:[4-9]|\d\d)/900`).MatchString(screen) {
			return fmt.Errorf("want the watch to go on:\n%s", screen)
		}
		return nil
	}))
	s.hasContainer("agent", agent, waiting, `level=info msg="Starting plan monitor, checking every 15 seconds"`, `level=info msg="Plan monitor checking every 120 seconds"`)
	term.sees("The node has joined")
}

func TestRegisterChecksTheRegistryOfAnOfflineCluster(t *testing.T) {
	r := registry.Start(t, registry.Options{})
	r.Load(runtime.GOARCH, "mirror/rancher/rancher-agent:v2.7.3", "mirror/rancher/rke2-runtime:v1.25.7-rke2r1")
	access := []string{"--set", "ca=" + r.CAFile, "--set", "username=" + registry.Username, "--set", "password=" + registry.Password}
	onSites(t, map[string]func(*site){
		"only when asked": func(s *site) {
			s.healthy().register(strings.Replace(s.dockerCommand("--worker"), "rancher/", r.Address+"/mirror/rancher/", 1)).neverSays("registry.", "images.")
		},
		"a system-agent without its installer": func(s *site) {
			command := "curl -fL " + s.healthy().url + "/system-agent-install.sh | sudo sh -s - --server " + s.url + " --token " + siteToken + " --worker"
			result := s.json(1, append([]string{"run", "register", "--set", "nameserver=" + s.nameserver, "--set", "command=" + command,
				"--set", "registry=" + r.Address + "/mirror", "--set", "node-version=v1.25.7+rke2r1"}, access...)...)
			result.imagesNamed("images.installer-missing", r.Address, "mirror/rancher/system-agent-installer-rke2:v1.25.7-rke2r1").neverSays(registry.Password)
			settings := result.finding("images.node-settings")
			if !strings.Contains(settings.Fix, r.CAFile) || !strings.Contains(settings.Files[0], "ca_file:") || strings.Contains(settings.Fix, "Docker") {
				s.t.Errorf("the settings are not RKE2's: %s", settings.Fix)
			}
			// The file that is handed over is all that a node needs.
			file := regexp.MustCompile(`password: .*`).ReplaceAllString(settings.Files[0], "password: "+registry.Password)
			file = s.write("registries.yaml", strings.Replace(file, "/etc/rancher/rke2/registry-ca.pem", r.CAFile, 1))
			s.json(0, "run", "images", "--set", "registries="+file, "--set", "agent-version=2.7.3").open().says("The image is there")
		},
		"a Docker agent by keys": func(s *site) {
			command := strings.Replace(s.healthy().dockerCommand("--worker"), "rancher/", r.Address+"/mirror/rancher/", 1)
			s.open(append([]string{"run", "register", "--set", "situation=new", "--set", "nameserver=" + s.nameserver, "--set", "command=" + command}, access...)...).
				choose("This cluster is offline").sees("default registry").choose(r.Address + "/mirror").sees("The image is there").choose("Finish").
				sees("Give me the command").scrollsTo("/etc/docker/certs.d/" + r.Address + "/ca.crt")
		},
	})
}

func TestANodeThatHangsIsCheckedStepByStep(t *testing.T) {
	s := newSite(t).healthy()
	s.onMachine(nil).hasContainer("eager_bell", agent+" --server "+s.url+" --token "+siteToken+" --ca-checksum "+strings.Repeat("0", 64), waiting, waiting, waiting, waiting)
	s.open("run", "triage", "--set", "nameserver="+s.nameserver).choose("Find out why the node does not join").choose("Check the path to " + s.url).
		sees("CA checksum in the command").choose("Finish").choose("Check the ports between").sees("logs in to each node by SSH")
	s.leftNoTraceOf(siteToken)
}

func TestTheWatchOfASecondAttemptShowsItsOwnCause(t *testing.T) {
	s := newSite(t).healthy()
	s.onMachine(nil).hasContainer("first", agent, `level=info msg="Option requestedHostname=localhost"`)
	term := s.open("run", "register", "--set", "situation=hangs", "--set", "nameserver="+s.nameserver).sees("calls itself localhost").choose("Check the path to Rancher with my command").
		sees("ctrl+d").paste(s.dockerCommand("--worker")).press("C-d").choose("Give me the").sees("This is the command to run")
	s.hasContainer("second", agent, `level=error msg="Failed to connect to proxy. Response status: 400 - 400 Bad Request. Response body: cluster not found"`)
	term.press("Enter").sees("The token is wrong")
}

func TestTheWatchDoesNotWaitOnALogThatItMayNotRead(t *testing.T) {
	s := newSite(t).healthy()
	s.onMachine(map[string]string{"/etc/rancher/agent/config.yaml": ""})
	s.hasProgram("journalctl", "echo 'Hint: You are currently not seeing messages from other users.' >&2")
	s.open("run", "register", "--set", "situation=new", "--set", "nameserver="+s.nameserver, "--set", "command="+s.dockerCommand("--worker")).
		choose("Give me the").sees("This is the command to run").press("Enter").sees("Run heeler with sudo", "Check again")
}
