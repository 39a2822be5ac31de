//go:build node

package node

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	binary     = "../../../../bin/heeler"
	withHeeler = "with-heeler"
	patience   = 4 * time.Minute
)

var guest *Guest

func TestMain(m *testing.M) {
	var err error
	if guest, err = Start(); err != nil {
		panic(err)
	}
	defer guest.Stop()
	install := guest.Command("cat > /usr/local/bin/heeler; chmod 755 /usr/local/bin/heeler; heeler --version")
	if install.Stdin, err = os.Open(binary); err == nil {
		err = install.Run()
	}
	if err == nil {
		err = guest.Save(withHeeler)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type verdict struct {
	status int
	// faults are "id severity" of the failures and warnings, in their order.
	faults []string
	whole  string
}

func verdictOf(t *testing.T, command *exec.Cmd) verdict {
	t.Helper()
	began := time.Now()
	output, _ := command.Output() // The status is part of the verdict.
	var document struct {
		Findings []struct{ ID, Severity string }
	}
	if err := json.Unmarshal(output, &document); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	v := verdict{status: command.ProcessState.ExitCode(), whole: string(output)}
	for _, finding := range document.Findings {
		if finding.Severity != "info" {
			v.faults = append(v.faults, finding.ID+" "+finding.Severity)
		}
	}
	t.Logf("exit %d in %.0f s: %s", v.status, time.Since(began).Seconds(), strings.Join(v.faults, ", "))
	return v
}

func triage(t *testing.T) verdict {
	t.Helper()
	return verdictOf(t, guest.Command("heeler run triage --json"))
}

func (v verdict) leadsWith(t *testing.T, cause string) {
	t.Helper()
	if len(v.faults) == 0 || !strings.HasPrefix(v.faults[0], cause+" ") {
		t.Errorf("want %s first:\n%s", cause, v.whole)
	}
}

func TestTheRootCauseComesFirst(t *testing.T) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			must(t, guest.Restore(withHeeler))
			must(t, guest.Run(f.stage))
			must(t, guest.Await(patience, f.hold))
			triage(t).leadsWith(t, f.cause)
		})
	}
}

func TestAHealthyNode(t *testing.T) {
	t.Run("just after boot", func(t *testing.T) {
		must(t, guest.Restore(withHeeler))
		if v := triage(t); v.status != 0 || !strings.Contains(v.whole, "rack7 is Ready") {
			t.Error(v.whole)
		}
	})
	t.Run("is not called so by an account that sees nothing", func(t *testing.T) {
		must(t, guest.Restore(withHeeler))
		if v := verdictOf(t, guest.Command("useradd -m guest; su - guest -c 'heeler run triage --json'")); v.status != 2 {
			t.Error(v.whole)
		}
	})
}

// From the admin's machine, the cluster alone says that the node is not Ready. Over SSH, heeler says why.
func TestFromAnotherMachine(t *testing.T) {
	t.Run("over SSH", func(t *testing.T) {
		must(t, guest.Restore(withHeeler))
		must(t, guest.Run(configured("container-runtime-endpoint: /run/containerd/containerd.sock")))
		must(t, guest.Await(patience, notReady))
		home := t.TempDir()
		kubeconfig, err := guest.Command("kubectl config view --flatten").Output()
		must(t, err)
		must(t, os.WriteFile(home+"/config", []byte(strings.Replace(string(kubeconfig), "127.0.0.1:6443", guest.API, 1)), 0o600))
		fromSeat := func(more ...string) verdict {
			command := exec.Command(binary, append([]string{"run", "triage", "--json", "--kubeconfig", home + "/config"}, more...)...)
			command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home}
			return verdictOf(t, command)
		}
		fromSeat().leadsWith(t, "cluster.node-not-ready")
		v := fromSeat("--ssh-config", guest.SSHConfig, "--set", "nodes=guest")
		if v.leadsWith(t, "node.runtime-down"); !strings.Contains(v.whole, "rack7: A node's") || slices.Contains(v.faults, "cluster.node-not-ready fail") {
			t.Error(v.whole)
		}
	})
}
