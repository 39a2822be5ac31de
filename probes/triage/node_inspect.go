package triage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/httpclient"
	"heeler/probes/internal/gather"
	"heeler/probes/internal/installed"
	"heeler/probes/internal/service"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

const partPatience = 4 * time.Second

// nodeState is what is true of this machine now.
type nodeState struct {
	service.Node
	now time.Time
	// booted is by the present clock, and zero if not known.
	booted      time.Time
	clockInSync bool

	runtime, kubelet, etcd, api part
	certificates                []certificateFile
	// memoryKills are the kernel's lines of the last 15 minutes.
	memoryKills []string
}

type reply int

const (
	notAsked reply = iota
	answers
	refuses
	hangs
)

// part is a program of the node's, as it answered at its address.
type part struct {
	address string
	reply   reply
	// complaint is what an etcd that answers says is wrong.
	complaint string
	// lastWords are from the log of one that has ended.
	lastWords []probes.Evidence
}

type certificateFile struct {
	path  string
	chain trust.Certificates
}

// certificateFiles are those that every release of RKE2 and K3s uses, below its data folder. Others may be left over from an earlier one.
var certificateFiles = []string{"server/tls/server-ca", "server/tls/client-ca", "server/tls/serving-kube-apiserver", "server/tls/client-kube-apiserver",
	"server/tls/client-admin", "server/tls/client-controller", "server/tls/client-scheduler", "server/tls/etcd/server-client", "server/tls/etcd/client",
	"agent/client-kubelet", "agent/serving-kubelet"}

func inspectNode(ctx context.Context, env probes.Env, found installed.Found) nodeState {
	m := env.Machine
	s := nodeState{now: m.Now()}
	var group sync.WaitGroup
	group.Go(func() { s.Node = service.Look(ctx, env, found) })
	engine := service.ReadEngine(m, found)
	if engine.DataFolder != "" {
		s.certificates, s.booted = readCertificates(m, engine.DataFolder), bootTime(m)
		s.clockInSync, _ = m.ClockInSync() // It only excuses a jump.
	}
	// Sockets and the kernel's log are those of the running system alone.
	if m.IsLocal() && found.Distribution() != "" {
		ctx, cancel := context.WithTimeout(ctx, partPatience)
		defer cancel()
		group.Go(func() { s.memoryKills = readMemoryKills(ctx, m) })
		if config := engine.Config; engine.DataFolder != "" && !config.On("disable-agent") {
			group.Go(func() { s.runtime = askRuntime(ctx, runtimeSocket(engine)) })
			if !strings.Contains(config.Value("kubelet-arg"), "healthz-") {
				group.Go(func() { s.kubelet, _ = askLoopback(ctx, "10248", "/healthz") })
			}
		}
		hasEtcd, _ := m.Exists(filepath.Join(engine.DataFolder, "server/db/etcd/member")) // Then it is not asked.
		if hasEtcd && !engine.Config.On("disable-etcd") && !strings.Contains(engine.Config.Value("etcd-arg"), "listen-metrics-urls") {
			group.Go(func() { s.etcd = askEtcd(ctx) })
		}
	}
	group.Wait()
	if s.ServesAPI {
		s.api = part{address: s.APIAddress, reply: replyOf(s.APIError)}
	}
	s.kubelet.readLastWords(m, filepath.Join(engine.DataFolder, "agent/logs/kubelet.log"))
	s.etcd.readLastWords(m, "/var/log/pods/kube-system_etcd-*/etcd/*.log")
	s.api.readLastWords(m, "/var/log/pods/kube-system_kube-apiserver-*/kube-apiserver/*.log")
	return s
}

// fatalLine is how klog, cobra, zap and Go itself end a program.
var fatalLine = regexp.MustCompile(`(?m)^(?:\S+ stderr F )?(F\d{4} .*|E\d{4} .*"command failed".*|Error: .*|panic: .*|\{"level":"(?:fatal|panic)".*)$`)

// readLastWords passes over a log that is older than the longest wait between restarts.
func (p *part) readLastWords(m machine.Machine, pattern string) {
	if p.reply != refuses {
		return
	}
	newest := m.Now().Add(-10 * time.Minute)
	paths, _ := m.Glob(pattern) // The logs are read again later, and their errors reported.
	for _, path := range paths {
		text, _, _ := gather.Tail(m, path)
		lines := fatalLine.FindAllSubmatch(text, -1)
		if info, err := m.Stat(path); err == nil && lines != nil && info.ModTime().After(newest) {
			newest, p.lastWords = info.ModTime(), []probes.Evidence{{Subject: path, Text: content.Excerpt(string(lines[len(lines)-1][1]), 400, " ... ")}}
		}
	}
}

func runtimeSocket(engine service.Engine) string {
	own := "/run/k3s/containerd/containerd.sock"
	if engine.Name == key.DistributionIsK3s && engine.Config.On("docker") {
		own = "/run/k3s/cri-dockerd/cri-dockerd.sock"
	}
	return cmp.Or(strings.TrimPrefix(engine.Config.Value("container-runtime-endpoint"), "unix://"), own)
}

// askRuntime needs no request, since a gRPC server speaks first.
func askRuntime(ctx context.Context, socket string) part {
	connection, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err == nil {
		defer func() { _ = connection.Close() }()
		deadline, _ := ctx.Deadline()
		if err = connection.SetDeadline(deadline); err == nil {
			_, err = connection.Read(make([]byte, 1))
		}
	}
	return part{address: socket, reply: replyOf(err)}
}

// askLoopback tries IPv6 too, where a cluster that prefers it listens.
func askLoopback(ctx context.Context, port, path string) (p part, body []byte) {
	for _, address := range []string{"127.0.0.1", "::1"} {
		address = net.JoinHostPort(address, port)
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+path, nil) // The URL is sound.
		response, err := httpclient.New(httpclient.Options{}).Do(request)
		if err == nil {
			body, err = io.ReadAll(io.LimitReader(response.Body, 1<<16))
			_ = response.Body.Close()
		}
		if reply := replyOf(err); p.address == "" || reply == answers || reply == hangs {
			p = part{address: address, reply: reply}
		}
		if p.reply != refuses {
			break
		}
	}
	return p, body
}

func askEtcd(ctx context.Context) part {
	p, body := askLoopback(ctx, "2381", "/health")
	var health struct{ Health, Reason string }
	if json.Unmarshal(body, &health) == nil && health.Health == "false" {
		p.complaint = cmp.Or(health.Reason, string(body))
	}
	return p
}

func replyOf(err error) reply {
	failure, _ := errors.AsType[net.Error](err)
	switch {
	case err == nil:
		return answers
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, fs.ErrNotExist):
		return refuses
	case failure != nil && failure.Timeout():
		return hangs
	}
	return notAsked
}

func readCertificates(m machine.Machine, folder string) (files []certificateFile) {
	for _, name := range certificateFiles {
		path := filepath.Join(folder, name+".crt")
		text, _ := m.ReadText(path) // An agent has few of them, and only root may read any.
		if chain := trust.Parse(text); len(chain) > 0 {
			files = append(files, certificateFile{path, chain})
		}
	}
	return files
}

func bootTime(m machine.Machine) time.Time {
	text, _ := m.ReadFile("/proc/uptime") // It then does not parse.
	seconds, _, _ := strings.Cut(string(text), " ")
	up, err := time.ParseDuration(seconds + "s")
	if err != nil {
		return time.Time{}
	}
	return m.Now().Add(-up)
}

// memoryKill leaves out a container that met its own limit, whose line starts "Memory cgroup".
var memoryKill = regexp.MustCompile(`(?m)^Out of memory: Kill(?:ed)? process \d+ \([^)]*\)`)

func readMemoryKills(ctx context.Context, m machine.Machine) []string {
	output, _ := m.Output(ctx, "journalctl", "--no-pager", "--dmesg", "--priority=err", "--since=-15min", "--output=cat") // The units' journals say if it cannot be read.
	return memoryKill.FindAllString(string(output), probes.MaxEvidence)
}
