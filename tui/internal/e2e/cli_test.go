package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadUsageIsExitStatusTwoWithAReason(t *testing.T) {
	u := newUser(t)
	for arguments, says := range map[string]string{
		"run nothing":                       "There is no flow",
		"run namespace --set colour=red":    "Its keys are: namespace, override",
		"run namespace --set namespace":     "KEY=VALUE",
		"run namespace --set namespace=a_b": "will not do",
		"run namespace --answers absent":    "no such file",
		"run namespace --wat":               "unknown flag",
		"run endpoint":                      "--set server=VALUE",
		"resume ../../etc":                  "There is no run",
		"causes nothing":                    "There is no cause",
		"flows --lang fr":                   "en or zh",
		"run nothing --lang zh":             "没有名为",
	} {
		u.json(2, strings.Fields(arguments)...).says(says)
	}
	u.run(2, "report", "--layout", "pdf").says("forum, forum-rke2")
}

func TestAnswersAsPeopleSaveThem(t *testing.T) {
	u := newUser(t)
	for _, text := range []string{
		"text: no space left on device\n", "\ufeff# mine\r\n\r\nTEXT: 'no space left on device'\r\ncontext:\r\n",
		"```yaml\ntext:\u00a0no space left on device\n```\n", "text=no space left on device", "text：no space left on device", `{"text": "no space left on device"}`,
	} {
		u.json(1, "run", "explain", "--answers", u.write("answers", text)).open("node.disk-full")
	}
	u.run(2, "run", "explain", "--answers", u.write("twice", "text: a\nText: b\n")).says("given twice")
}

func TestTheCatalogueAndFlowsAreListedInEitherLanguage(t *testing.T) {
	u := newUser(t, "LC_ALL=zh_CN.UTF-8")
	u.run(0).says("你想做什么？", "heeler run namespace")
	u.run(0, "flows", "--lang", "en").says("namespace=cattle-system", "accept-loss", "    kubeconfig", "And the keys of: namespace, ")
	u.run(0, "causes").says("tls.no-san", "证书只有 CN")
	u.run(0, "causes", "etcd.already-bootstrapped").says("etcd-member-remove.sh", "验证")
	u.run(0, "completion", "bash").says("__start_heeler")
}

// The files in testdata/format-1 are never to be edited: every later version has to open them.
func TestARunOfFormatOneOpensWhole(t *testing.T) {
	const id = "20261225-120000-abcd"
	u := newUser(t)
	must(t, os.CopyFS(filepath.Join(u.state(), "runs"), os.DirFS("testdata/format-1")))
	u.run(0, "runs").says(id, "namespace", "finished")
	u.run(0, "report", id).says("v1.34.3", "Fixed: Finalizers on objects inside", "2 finalizers wait for Rancher", "Role/leftover", "(2 of 2)").neverSays("namespace.holds", "removal.")
	u.json(2, "resume", id).finding("cluster.no-kubeconfig")

	saved := filepath.Join(".local/state/heeler/runs", id, "run.json")
	u.write(saved, `{"format": 2, "trail": "different"}`)
	u.run(2, "report", id).says("newer heeler")
	u.write(saved, `{"format": 1, "id": "`+id+`", "flow": "explain", "trail": [{"at": [{"flow": "explain", "step": "since-renamed"}]}]}`)
	u.json(1, "resume", id, "--set", "text=no space left on device").open("node.disk-full")
	u.write(saved, `{"format": 1, "id":`)
	u.run(0, "runs").says("unreadable")
}

func TestImportsGoOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "heeler/...").Output()
	must(t, err)
	forbidden := map[string][]string{
		"content": {"heeler/probes", "heeler/wizard", "heeler/tui", "charm.land/"},
		"probes":  {"heeler/wizard", "heeler/tui", "charm.land/"},
		"wizard":  {"heeler/tui", "charm.land/"},
		"tui":     {"heeler/probes/", "k8s.io/client-go"},
	}
	for line := range strings.Lines(string(listing)) {
		name, imports, _ := strings.Cut(line, " ")
		// main chooses the Machine and hands it to the wizard. It is a type, and runs no probe.
		if strings.HasPrefix(name, "heeler/tui/") {
			imports = strings.ReplaceAll(imports, "heeler/probes/machine", "")
		}
		for _, prefix := range forbidden[strings.Split(name, "/")[1]] {
			if strings.Contains(imports, prefix) {
				t.Errorf("%s imports %s", name, prefix)
			}
		}
	}
}
