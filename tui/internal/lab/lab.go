// Package lab runs a real etcd, kube-apiserver and kube-controller-manager on loopback, for tests and the demo.
package lab

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// The Kubernetes releases that the lab runs: the oldest in the field, and a current one.
const (
	Oldest = "1.20.3"
	Newest = "1.34.3"
)

// The accounts. Tests set up as Setter, so that the audit log shows heeler's requests alone.
const (
	Setter = "setter"
	Admin  = "operator"
	Viewer = "viewer"
	Nobody = "nobody"
)

// Controllers is a choice of kube-controller-manager's controllers.
type Controllers string

// The choices.
const (
	NoControllers Controllers = ""
	// OnlyDeleting leaves alone what a test has staged, so that every write can be counted.
	OnlyDeleting Controllers = "namespace,garbagecollector"
	// Usual is all of them, less the one that would miss the kubelets of a test's nodes.
	Usual Controllers = "*,-nodelifecycle"
)

// A control plane that takes 7 s on a quiet machine can take minutes on a busy one.
const startTimeout = 5 * time.Minute

// ErrNotInstalled says how to get the lab's programs.
var ErrNotInstalled = errors.New(`the lab's programs are missing: install micromamba, mamba or conda, then run "make lab"`)

// Cluster is a running control plane without nodes.
type Cluster struct {
	Server string
	// Bin holds this release's kubectl.
	Bin string

	folder, etcd string
	http         *http.Client
	processes    []*exec.Cmd
}

// Folder is where "make lab" installs the programs.
func Folder() string {
	cache, _ := os.UserCacheDir()
	return cmp.Or(os.Getenv("HEELER_LAB"), filepath.Join(cache, "heeler-lab"))
}

// Start brings up etcd, the API server and the controllers.
func Start(version string, controllers Controllers) (*Cluster, error) {
	c := &Cluster{Bin: filepath.Join(Folder(), version, "bin")}
	if _, err := os.Stat(filepath.Join(c.Bin, "kube-apiserver")); err != nil {
		return nil, ErrNotInstalled
	}
	var err error
	if c.folder, err = os.MkdirTemp("", "heeler-lab-"); err != nil {
		return nil, err
	}
	if err := c.start(controllers); err != nil {
		log, _ := os.ReadFile(c.path("kube-apiserver.log"))
		c.Stop()
		return nil, fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	return c, nil
}

func (c *Cluster) start(controllers Controllers) error {
	ports, err := FreePorts(3)
	if err != nil {
		return err
	}
	c.etcd, c.Server = "http://127.0.0.1:"+ports[0], "https://127.0.0.1:"+ports[2]
	if err := c.writeFiles(); err != nil {
		return err
	}
	// Without the controller that makes accounts, this check would refuse every pod.
	unchecked := "ServiceAccount"
	if controllers == Usual {
		unchecked = ""
	}
	peer := "http://127.0.0.1:" + ports[1]
	err = errors.Join(
		c.launch("etcd", "--data-dir="+c.path("etcd"), "--listen-client-urls="+c.etcd, "--advertise-client-urls="+c.etcd,
			"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer),
		c.launch("kube-apiserver", "--etcd-servers="+c.etcd, "--cert-dir="+c.folder, "--secure-port="+ports[2],
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
			"--token-auth-file="+c.path("tokens.csv"), "--authorization-mode=RBAC", "--service-cluster-ip-range=10.43.0.0/16",
			"--service-account-issuer=https://lab.invalid", "--service-account-key-file="+c.path("accounts.key"),
			"--service-account-signing-key-file="+c.path("accounts.key"), "--disable-admission-plugins="+unchecked,
			// A service is then reached through its endpoints, so one without any causes no traffic.
			"--enable-aggregator-routing=true",
			"--audit-policy-file="+c.path("audit.yaml"), "--audit-log-path="+c.path("audit.log")),
	)
	if err != nil {
		return err
	}
	if err := Eventually(startTimeout, c.ready); err != nil || controllers == NoControllers {
		return err
	}
	return c.launch("kube-controller-manager", "--kubeconfig="+c.Kubeconfig(Setter), "--leader-elect=false",
		"--secure-port=0", "--controllers="+string(controllers), "--service-account-private-key-file="+c.path("accounts.key"),
		"--root-ca-file="+c.Authority(), "--flex-volume-plugin-dir="+c.path("plugins"))
}

// Schedule starts the scheduler, which only sees the nodes that a test has made.
func (c *Cluster) Schedule() error {
	return c.launch("kube-scheduler", "--kubeconfig="+c.Kubeconfig(Setter), "--secure-port=0")
}

func (c *Cluster) writeFiles() error {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	files := map[string]string{
		"accounts.key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"audit.yaml": "apiVersion: audit.k8s.io/v1\nkind: Policy\nomitStages: [RequestReceived]\n" +
			`rules: [{level: Metadata, users: [` + Admin + `, ` + Viewer + `], verbs: [create, update, patch, delete, deletecollection]}]`,
	}
	for account, group := range map[string]string{Setter: "system:masters", Admin: "system:masters", Viewer: "viewers", Nobody: "nobodies"} {
		files["tokens.csv"] += fmt.Sprintf("%s,%s,%s,%s\n", c.Token(account), account, account, group)
		files[account+".kubeconfig"] = Kubeconfig(c.Server, c.Authority(), c.Token(account))
	}
	for name, text := range files {
		if err := os.WriteFile(c.path(name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Kubeconfig is the text of one with a single context, named lab.
func Kubeconfig(server, authority, token string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: lab
clusters:
- name: lab
  cluster: {server: %q, certificate-authority: %q}
users:
- name: lab
  user: {token: %q}
contexts:
- name: lab
  context: {cluster: lab, user: lab}
`, server, authority, token)
}

// Kubeconfig is the path of an account's kubeconfig.
func (c *Cluster) Kubeconfig(account string) string { return c.path(account + ".kubeconfig") }

// Token is an account's bearer token, which differs from one cluster to the next.
func (c *Cluster) Token(account string) string {
	return account + "-" + filepath.Base(c.folder) + "-pass"
}

// Authority is the path of the API server's self-signed certificate.
func (c *Cluster) Authority() string { return c.path("apiserver.crt") }

func (c *Cluster) path(name string) string { return filepath.Join(c.folder, name) }

func (c *Cluster) launch(program string, arguments ...string) error {
	log, err := os.Create(c.path(program + ".log"))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	path := filepath.Join(c.Bin, program)
	// Older releases also open a fixed, insecure port unless told not to.
	if program == "kube-controller-manager" && filepath.Base(filepath.Dir(c.Bin)) == Oldest {
		arguments = append(arguments, "--port=0")
	}
	command := exec.Command(path, arguments...)
	command.Stdout, command.Stderr, command.SysProcAttr = log, log, DiesWithParent()
	if err := command.Start(); err != nil {
		return err
	}
	c.processes = append(c.processes, command)
	return nil
}

// Stop ends the processes that Start began and removes their files.
func (c *Cluster) Stop() {
	for _, command := range slices.Backward(c.processes) {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	_ = os.RemoveAll(c.folder)
}

// FreePorts are on loopback.
func FreePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

// Eventually repeats try until it succeeds, and returns its last error if it never does.
func Eventually(limit time.Duration, try func() error) error {
	for deadline := time.Now().Add(limit); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}
