package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
)

func (a *admin) removeByKeys(diagnosis ...string) {
	a.t.Helper()
	term := a.open().choose("Remove a namespace stuck").
		sees("Which namespace?", "› cattle-system", "Step 2 of 5").press("Enter").
		sees("context: lab", "Rancher is no longer running here", "Show me the plan")
	for _, part := range diagnosis {
		term.scrollsTo(part)
	}
	term.choose("Show me the plan").
		sees("To go ahead, type cattle-system").enter("yes").
		sees(`That is not "cattle-system"`).enter("cattle-system").
		sees("cattle-system is gone, and nothing is left", "Step 5 of 5", "Rancher leaves more behind").press("q").
		sees("exit status 0")
	a.leftNothingOf("cattle-system")
}

func TestRemovesAStuckNamespaceByKeys(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("cattle-system"))
		must(a.t, a.Delete("cattle-system"))
		a.removeByKeys("Role/leftover", "wrangler.cattle.io/auth-prov-v2-rb", "controller.cattle.io/namespace-auth")
		a.wrote("patch roles/leftover", "patch rolebindings/leftover", "patch namespaces/cattle-system")
	})
}

func TestRemovesItByKeysAfterTheUsualScript(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(lab.LeftByRancher("cattle-system"))
		must(a.t, a.Delete("cattle-system"), a.Force("cattle-system"))
		a.removeByKeys("It was forced before", "Role/leftover")
	})
}

func TestRemovesItByKeysBehindADeadWebhookAndAPIService(t *testing.T) {
	for name, forced := range map[string]bool{"before the script": false, "after the script": true} {
		t.Run(name, func(t *testing.T) {
			onEachRelease(t, func(a *admin) {
				a.create(lab.LeftByRancher("cattle-system"), `{apiVersion: v1, kind: Secret, metadata: {name: release, namespace: cattle-system}}`)
				dead := toService("cattle-system", "rancher-webhook")
				a.createForNow(webhooks("Validating", "rancher.cattle.io", webhook("rancher.cattle.io.namespaces", dead, "namespaces"), webhook("rancher.cattle.io.secrets", dead, "secrets")),
					webhooks("Mutating", "rancher.cattle.io", webhook("rancher.cattle.io.secrets", dead, "secrets")))
				a.kubectl("patch", "validatingwebhookconfiguration", "rancher.cattle.io", "--type=json", "-p", `[{"op":"replace","path":"/webhooks/0/rules/0/operations","value":["UPDATE"]}]`)
				a.addDeadAPI("ext.cattle.io", "cattle-system", "imperative-api-extension")
				a.refusedWith("failed calling webhook", "PATCH", "/api/v1/namespaces/cattle-system", `{"metadata":{"labels":{"a":"b"}}}`)
				must(a.t, lab.Eventually(patience, func() error { return a.Send("DELETE", "/api/v1/namespaces/cattle-system?dryRun=All", "") }), a.Delete("cattle-system"))
				if forced {
					must(a.t, a.Force("cattle-system"))
				}

				a.removeByKeys("APIService/v1.ext.cattle.io", "ValidatingWebhookConfiguration/rancher.cattle.io")
				if left := a.kubectl("get", "apiservices,validatingwebhookconfigurations,mutatingwebhookconfigurations", "-o", "name"); strings.Contains(left, "cattle.io\n") {
					a.t.Fatalf("Rancher's dead parts remain:\n%s", left)
				}
			})
		})
	}
}

func TestResumesInChineseAfterADroppedConnection(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(lab.LeftByRancher("dropped"))
	a.forceAtOnce("dropped")
	first := a.open("run", "namespace").sees("Which namespace?").choose("dropped").choose("Show me the plan").sees("To go ahead")
	a.run(2, "resume").says("open in another heeler")
	first.hangUp()
	a.wrote()

	a.env = append(a.env, "LANG=zh_CN.UTF-8")
	a.open().sees("你想做什么？").choose("继续：删除卡住的命名空间").
		sees("dropped 已处于 Terminating 状态", "第 3/5 步").choose("查看删除计划").
		sees("请输入 dropped").enter("dropped").sees("dropped 已消失").
		press("s").sees("请用一句话").enter("删不掉").sees("Rancher Server 设置").choose("保存到当前目录").sees("已保存为")
	a.leftNothingOf("dropped")
	saved, err := os.ReadFile(filepath.Join(a.home, "heeler-summary.md"))
	must(t, err)
	outcome{t: t, stdout: string(saved)}.says("删不掉", "wrangler.cattle.io/auth-prov-v2-role", "已解决").neverSays(a.Token(lab.Admin))
}

func TestAPlanThatGrewIsShownAgain(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(lab.LeftByRancher("growing"))
	a.forceAtOnce("growing")
	term := a.open("run", "namespace", "--set", "namespace=growing").choose("Show me the plan").sees("To go ahead")
	a.kubectl("patch", "role/leftover", "-n", "growing", "--type=json", "-p", `[{"op":"add","path":"/metadata/finalizers/0","value":"controller.cattle.io/late"}]`)
	term.enter("growing").sees("changed while you were reading", "controller.cattle.io/late")
	a.wrote()
	term.enter("growing").sees("growing is gone")
	a.leftNothingOf("growing")
}

func TestNamingAForeignFinalizerAndGoingBackByKeys(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(namespaceWith("by-keys", "example.com/keep"))
	a.forceAtOnce("by-keys")
	a.open("run", "namespace").choose("Another one").enter("By_Keys").sees("will not do").
		press("Escape").sees("Another one").choose("by-keys").sees("not Rancher's").
		press("Escape").sees("Which namespace?", "› by-keys").press("Enter").
		choose("Choose what else").sees("[ ] example.com/keep").press("Space").sees("[x] example.com/keep").press("Enter").
		choose("Show me the plan").sees("To go ahead").enter("by-keys").sees("by-keys is gone")
	a.leftNothingOf("by-keys")
}

func TestPlainLinesAskTheSameQuestions(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	a.create(lab.LeftByRancher("in-lines"))
	a.forceAtOnce("in-lines")
	a.open("run", "namespace", "--plain").sees("Which namespace?").enter("in-lines").
		sees("1) Show me the plan").enter("9").sees("not one of the choices").enter("1").
		sees("type in-lines").enter("in-lines").sees("exit status 0")
	a.leftNothingOf("in-lines")
}

func TestCommandsCopiedFromTheScreenWork(t *testing.T) {
	onEachRelease(t, func(a *admin) {
		a.create(strings.Replace(lab.LeftByRancher("by-hand"), "]}}", "]}, spec: {finalizers: [controller.cattle.io/in-spec]}}", 1), configMap("by-hand", "plain"))
		must(a.t, a.Delete("by-hand"))
		term := a.open("run", "namespace", "--set", "namespace=by-hand").choose("Show the commands").sees("heeler checks again")
		_, commands, _ := strings.Cut(term.do("capture-pane", "-p", "-J", "-S", "-200"), "make no backup.")
		commands, _, _ = strings.Cut(commands, "Do that in another")

		shell := exec.Command("bash", "-ec", commands)
		shell.Env = append(a.env, "PATH="+a.Bin+":"+os.Getenv("PATH"))
		if output, err := shell.CombinedOutput(); err != nil {
			a.t.Fatalf("%s\n%v: %s", commands, err, output)
		}
		term.press("Enter").sees("by-hand is gone", "Fixed:")
		a.leftNothingOf("by-hand")
	})
}
