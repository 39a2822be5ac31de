package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
)

// helmFolders are those of Helm 4 and Helm 3 in the lab.
var helmFolders = []string{"helm", "helm3"}

func helmProgram(t testing.TB, folder string) string {
	t.Helper()
	path, err := exec.LookPath(filepath.Join(lab.Folder(), folder, "bin/helm"))
	if err != nil {
		missing(t, err)
	}
	return path
}

// helmMention is a command in running text, in a table of commands or in a script. It ends where its quotes or its line do.
var helmMention = regexp.MustCompile(`(?m)(?:\{helm\}|(?:^\s*|run: '?|["“` + "`" + `]|sudo |&& |\| )helm) +([a-z](?:\{[\w-]+\}|[^"'”` + "`" + `|;&}\n])*)`)

// advisedHelmCommands are the arguments of every Helm command in heeler's texts and templates.
func advisedHelmCommands(t *testing.T) []string {
	var commands []string
	must(t, filepath.WalkDir("../../../content/features", func(path string, entry fs.DirEntry, err error) error {
		// Signatures quote what users ran.
		if err != nil || entry.IsDir() || strings.HasSuffix(path, ".signatures.yaml") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range helmMention.FindAllStringSubmatch(string(text), -1) {
			commands = append(commands, strings.TrimSpace(match[1]))
		}
		return err
	}))
	slices.Sort(commands)
	return slices.Compact(commands)
}

func TestEveryAdvisedHelmCommandSuitsHelm3And4(t *testing.T) {
	t.Parallel()
	commands := advisedHelmCommands(t)
	for _, known := range []string{"list ", "upgrade rancher ", "pull cert-manager --repo {", "rollback"} {
		if !slices.ContainsFunc(commands, func(command string) bool { return strings.HasPrefix(command, known) }) {
			t.Fatalf("the search misses %q in %q", known, commands)
		}
	}
	for _, folder := range helmFolders {
		u := newUser(t)
		u.program = helmProgram(t, folder)
		for _, command := range commands {
			// Helm refuses an unknown command or flag before it heeds --help, and does nothing else.
			if output, err := u.command(append(strings.Fields(command), "--help")...).CombinedOutput(); err != nil || strings.Contains(string(output), "has been deprecated") {
				t.Errorf("%s %s: %v\n%.300s", folder, command, err, output)
			}
		}
	}
}

func TestRancherInstallsTheChosenChartWithHelm3And4(t *testing.T) {
	for _, folder := range helmFolders {
		t.Run(folder, func(t *testing.T) {
			s := newRancherSite(t, "v1.34.3+rke2r1").runsPods()
			s.helm = helmProgram(t, folder)
			s.hasRepository()
			// Helm 3 takes a folder of the chart's name for the chart, whatever --repo says.
			s.write("cert-manager/notes.txt", "")
			s.write("rancher/Chart.yaml", "{apiVersion: v2, name: rancher, version: 2.0.0}")
			install := func(status int, more ...string) document {
				t.Helper()
				return s.json(status, s.arguments(append([]string{"--yes", "helm=" + s.helm, "rancher-task=install", "rancher-source=online",
					"rancher-host=" + rancherName, "rancher-tls=rancher", "balancer=none"}, more...)...)...)
			}
			install(1).open("net.refused")
			install(1, "rancher-replicas=1").open("net.refused")
			rancherWants(t, s.runHelm("list", "-A"), "cert-manager-v1.20.2", "rancher-2.13.1")

			// The advice must reach the run's cluster from a shell that has no KUBECONFIG, and list what is half done.
			s.hasPendingRelease()
			shell := exec.Command("sh", "-c", install(1).open("helm.release-stuck").handedOut(" list "))
			shell.Env = []string{"HOME=" + s.home, "PATH=" + filepath.Dir(s.helm), "KUBERNETES_MASTER=" + s.front}
			output, err := shell.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %v\n%s", shell, err, output)
			}
			rancherWants(t, string(output), "pending-upgrade", "cert-manager")
		})
	}
}
