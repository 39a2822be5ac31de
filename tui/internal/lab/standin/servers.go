package standin

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"heeler/tui/internal/lab"
)

const startTimeout = time.Minute

// NginxForwarding is what a location needs for Rancher when TLS ends at nginx.
const NginxForwarding = `proxy_http_version 1.1;
proxy_set_header Host $host;
proxy_set_header X-Forwarded-Proto $scheme;
proxy_set_header Upgrade $http_upgrade;
proxy_set_header Connection $http_connection;
`

// HAProxyForwarding is the same for HAProxy.
const HAProxyForwarding = "http-request set-header X-Forwarded-Proto https\n"

// Balancer is what stands before Rancher.
type Balancer struct {
	Address, Backend string
	Certificate      Certificate
	// Rules go into nginx's location or HAProxy's listen section.
	Rules string
}

// Nginx ends TLS and forwards plain HTTP.
func (b Balancer) Nginx(t testing.TB) (stop func()) {
	t.Helper()
	return StartNginx(t, b.Address, fmt.Sprintf("server {\nlisten %s ssl;\nssl_certificate %s;\nssl_certificate_key %[2]s;\nlocation / {\nproxy_pass http://%s;\n%s\n}\n}",
		b.Address, b.Certificate.File(), b.Backend, b.Rules))
}

// HAProxy ends TLS and forwards plain HTTP.
func (b Balancer) HAProxy(t testing.TB) (stop func()) {
	t.Helper()
	return StartHAProxy(t, b.Address, fmt.Sprintf("listen rancher\nmode http\nbind %s ssl crt %s\n%s\nserver node %s", b.Address, b.Certificate.File(), b.Rules, b.Backend))
}

// PassThrough is HAProxy in TCP mode, which has no use for a certificate.
func (b Balancer) PassThrough(t testing.TB) (stop func()) {
	t.Helper()
	return StartHAProxy(t, b.Address, fmt.Sprintf("listen rancher\nmode tcp\nbind %s\n%s\nserver node %s", b.Address, b.Rules, b.Backend))
}

// StartNginx runs nginx with this in its http block, once "nginx -t" accepts it, and waits for address.
func StartNginx(t testing.TB, address, http string) (stop func()) {
	t.Helper()
	return runNginx(t, address, "", `http {
access_log off; client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
`+http+"\n}\n")
}

// StartNginxStream is StartNginx for a whole stream block.
func StartNginxStream(t testing.TB, address, stream string) (stop func()) {
	t.Helper()
	return runNginx(t, address, "load_module /usr/lib/nginx/modules/ngx_stream_module.so;", stream)
}

func runNginx(t testing.TB, address, modules, blocks string) (stop func()) {
	t.Helper()
	// Without a master process there is no worker to outlive the test.
	config := writeFile(t, "nginx.conf", modules+"daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"+blocks)
	arguments := []string{"-p", filepath.Dir(config), "-c", config}
	validate(t, "nginx", append(arguments, "-t")...)
	return start(t, address, "nginx", arguments...)
}

// StartHAProxy runs HAProxy with these sections, once "haproxy -c" accepts them, and waits for address.
func StartHAProxy(t testing.TB, address, sections string) (stop func()) {
	t.Helper()
	config := writeFile(t, "haproxy.cfg", "global\nmaxconn 100\nnbthread 1\ndefaults\nretries 0\ntimeout connect 30s\ntimeout client 30s\ntimeout server 30s\n"+sections+"\n")
	validate(t, "haproxy", "-c", "-f", config)
	return start(t, address, "haproxy", "-db", "-f", config)
}

// StartDNS runs a dnsmasq that knows these lines of a hosts file and asks nobody else. It returns its address.
func StartDNS(t testing.TB, hosts ...string) string {
	t.Helper()
	address := FreeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	start(t, address, "dnsmasq", "--no-daemon", "--conf-file="+os.DevNull, "--no-resolv", "--no-hosts", "--local=/#/",
		"--bind-interfaces", "--listen-address="+host, "--port="+port, "--addn-hosts="+writeFile(t, "hosts", strings.Join(hosts, "\n")+"\n"))
	return address
}

func validate(t testing.TB, name string, arguments ...string) {
	t.Helper()
	if output, err := exec.Command(program(t, name), arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%s refuses its configuration: %v\n%s", name, err, output)
	}
}

func start(t testing.TB, address, name string, arguments ...string) (stop func()) {
	t.Helper()
	var output bytes.Buffer
	command := exec.Command(program(t, name), arguments...)
	command.Stdout, command.Stderr, command.SysProcAttr = &output, &output, lab.DiesWithParent()
	// A child that dnsmasq forked for TCP could hold the output open.
	command.WaitDelay = time.Second
	must(t, command.Start())
	stop = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	t.Cleanup(stop)
	if err := lab.Eventually(startTimeout, func() error { return connect(address) }); err != nil {
		stop()
		t.Fatalf("%s did not start: %v\n%s", name, err, &output)
	}
	return stop
}

// program skips the test if name is not installed, except in CI, where that is a failure.
func program(t testing.TB, name string) string {
	t.Helper()
	// An ordinary user's PATH lacks /usr/sbin.
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	giveUp := t.Skipf
	if os.Getenv("CI") != "" {
		giveUp = t.Fatalf
	}
	giveUp(`%s is missing: install it, or run "make lab" as root on Debian or Ubuntu`, name)
	return ""
}

// writeFile avoids t.TempDir, whose path holds the test's name and so may not fit in a configuration file.
func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "heeler-standin-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	path := filepath.Join(folder, name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
