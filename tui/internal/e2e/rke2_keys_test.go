package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"heeler/tui/internal/lab"
	"heeler/tui/internal/lab/standin"
)

// rke2Pasted is a first server's config.yaml as a beginner put it together from web pages.
var rke2Pasted = `# from the wiki
server: https://platform1:9345
token: K10` + strings.Repeat("3c5e", 16) + `::server:` + rke2Password + `
tls-san:- 192.0.2.31
- 192.0.2.99
node-name: lab_platform1
node-label:
- “tier=control”
`

func TestRKE2TakesABeginnerFromPastedConfigurationToAReadyNodeByKeys(t *testing.T) {
	a := newAdmin(t, clusters[lab.Newest])
	m := newRKE2Machine(t, map[string]string{rke2Config: rke2Pasted, "/proc/cpuinfo": rke2CPUs(rke2OldCPU)})
	tooNew := m.downloads("rke2-artifacts", "v1.34.7+rke2r1", rke2Bundle)
	right := m.downloads("older", "v1.25.7+rke2r1", rke2Bundle)
	renamed := filepath.Join(right, strings.Replace(rke2Bundle, ".tar", " (1).tar", 1))
	must(t, os.Rename(filepath.Join(right, rke2Bundle), renamed))
	ca := standin.NewCA(t, "Company CA").PEM()

	term := m.open("run", "rke2").
		sees("Which Kubernetes?").choose("RKE2").
		sees("What will this machine be?", "› The first server").press("Enter").
		sees("Go on; heeler fixes", "does not parse as meant")
	for _, fault := range []string{"typographic dashes", "not a valid Kubernetes name", "told to join a cluster that does not exist", "another cluster's token"} {
		term.scrollsTo(fault)
	}
	term.choose("Go on; heeler fixes").
		sees("cannot be called lab_platform1", "lab-platform1").press("C-u").enter("lab_platform1").
		sees("With an underscore the node hangs").press("C-u").enter("platform1").
		sees("How many servers").choose("Three").
		sees("other two servers", "platform2,platform3").press("Enter").
		sees("any agents").press("Enter").
		sees("The fixed address").enter("- “lb.example.test”").
		sees("quotes or list dashes").press("C-u").enter("lb.example.test").
		sees("Which network plugin").choose("Canal").
		sees("Rancher that will run here").enter("2.7.3").
		sees("runs on Kubernetes up to 1.25", "platform3").choose("Go on").
		sees("Where is RKE2 to come from?", "› offline").press("Enter").
		sees("Your own image registry").enter("harbor.example.test/mirror").
		sees("The file with the CA").enter(m.write("ca.crt", strings.ReplaceAll(ca, "\n", "\r\n"))).
		sees("The user name").enter("robot$rke2").
		sees("The password of").enter(`Har"bor#12345`).
		sees("will come from harbor.example.test/mirror", "› Test the registry").choose("Go on").
		sees("The folder with install.sh", filepath.Base(tooNew)).press("Enter").
		sees("does not support this Kubernetes", "v1.34.7+rke2r1").choose("Use another folder").
		sees("The folder with install.sh").press("C-u").enter(right).
		sees("missing, misnamed or damaged", "renamed or unpacked")
	must(t, os.Rename(renamed, filepath.Join(right, rke2Bundle)))
	term.choose("Check again").
		sees("match their checksums", "Rancher 2.7.3 allows v1.25.7+rke2r1").choose("Go on").
		sees("Step 4 of 7", "Test the ports").scrollsTo("The CPU lacks x86-64-v2").choose("Go on").
		sees("Write the configuration", "Go ahead").scrollsTo("- server: https://platform1:9345")
	m.holds("root"+rke2Config, rke2Pasted)
	term.choose("Go ahead").
		sees("Install RKE2 v1.25.7+rke2r1", "Go ahead").choose("Go ahead").
		sees("Start it now", "Go ahead").choose("Go ahead").
		sees("has not registered yet")
	m.becomes(a, "/etc/rancher/rke2/rke2.yaml", "platform1", "v1.25.7+rke2r1", "True")
	term.sees("platform1 is Ready", "still to install").choose("Save my answers").
		sees("--answers").choose("Install Rancher").sees("Cluster reached").hangUp()

	m.holds("root"+rke2Config, `# from the wiki

tls-san:
  - 192.0.2.31
  - 192.0.2.99
  - "lb.example.test"
node-name: "platform1"
node-label:
  - "tier=control"
`)
	m.holds("root/etc/rancher/rke2/registry-ca.pem", ca+"\n")
	m.holds("root/etc/rancher/rke2/registries.yaml", `mirrors:
  docker.io:
    endpoint:
      - "https://harbor.example.test"
    rewrite:
      "^(.*)$": "mirror/$1"
configs:
  "harbor.example.test":
    auth:
      username: "robot$rke2"
      password: "Har\"bor#12345"
    tls:
      ca_file: "/etc/rancher/rke2/registry-ca.pem"
`)
	m.holds("root"+rke2Images+rke2Bundle, m.read("older/"+rke2Bundle))
	m.holds("systemctl-got", "enable rke2-server\nstart --no-block rke2-server\n")
	saved, _ := filepath.Glob(filepath.Join(m.state(), "answers/*"))
	runs, _ := filepath.Glob(filepath.Join(m.state(), "runs/*/run.json"))
	if len(saved) != 1 || len(runs) != 1 {
		t.Fatalf("want one answers file and one run, got %v and %v", saved, runs)
	}
	answers, run := m.read(saved[0][len(m.home):]), m.read(runs[0][len(m.home):])
	outcome{t: t, stdout: answers}.says("join-address: lb.example.test", "server-names: platform1,platform2,platform3", "used-names: platform1",
		"release: v1.25.7+rke2r1", "cni: canal").neverSays("node-name", "node-role")
	m.run(0, "report").says("Fixed: The first server is told").neverSays("platform2", "lb.example.test", rke2Password)
	outcome{t: t, stdout: answers + run}.neverSays("bor#12345", rke2Password)
}

func TestRKE2JoinsTheNextServerFromSavedAnswersAfterADroppedLinkInChinese(t *testing.T) {
	a, s := newAdmin(t, clusters[lab.Newest]), startRKE2Cluster(t, 25, "cni: calico\ndisable: rke2-metrics-server", rke2Password)
	m := newRKE2Machine(t, map[string]string{"/proc/sys/kernel/hostname": "platform1\n"})
	calico := "rke2-images-calico.linux-" + runtime.GOARCH + ".tar.zst"
	const goAhead = "执行"
	answers := m.write("answers.yaml", "distribution: rke2\njoin-address: "+s.address+"\nserver-names: platform1,platform2,platform3\nused-names: platform1\n"+
		"fixed-address: lb.example.test\nrelease: v1.25.7+rke2r1\nsource: offline\nregistry: ''\nartifacts: "+m.downloads("files", "v1.25.7+rke2r1", rke2Bundle, calico))

	m.open("run", "rke2", "--lang", "zh", "--answers", answers).
		sees("› 加入已有集群的 server").press("Enter").
		sees("node-token").enter("K10" + strings.Repeat("0", 64) + "::server:" + rke2Password).
		sees("CA 哈希与这台 server 不符").hangUp()
	if s.logins.Load() != 0 {
		t.Fatal("the token went to a server whose CA it does not pin")
	}
	m.becomes(a, "/etc/rancher/rke2/rke2.yaml", "platform2", "v1.25.7+rke2r1", "True")
	// The lock goes with the process, a moment after its terminal.
	must(t, lab.Eventually(patience, func() error {
		output, _ := m.command("resume", "--plain").CombinedOutput()
		if !strings.Contains(string(output), "join-token") {
			return fmt.Errorf("the token is not asked for again: %s", output)
		}
		return nil
	}))
	m.open("resume", "--lang", "zh").sees("node-token").enter(s.token).
		sees("CA 哈希与 server 一致", "本节点的名称", "platform2").press("C-u").enter("platform1").
		sees("platform1 已被使用").press("C-u").enter("platform2").
		sees("换一个名称").choose("继续").
		sees("从哪里获取", "› offline").press("Enter").
		sees("你自己的镜像仓库").press("Enter").
		sees("离线文件的目录").press("Enter").
		sees("校验和一致", calico).choose("继续").
		sees("测试各机器之间的端口").choose("继续").
		sees("写入配置").choose(goAhead).
		sees("复制安装脚本不会处理的文件").choose(goAhead).
		sees("立即启动服务").choose(goAhead).
		sees("platform2 已就绪").choose("查看如何添加").sees("server/node-token").press("Enter").
		sees("保存答案，供").choose("结束").sees("已是集群的一员").press("q").sees("exit status 0")
	m.holds("root"+rke2Config, `server: "https://`+s.address+`"
token: "`+s.token+`"
node-name: "platform2"
tls-san:
  - "lb.example.test"
cluster-domain: "corp.local"
disable-kube-proxy: "true"
cluster-cidr: "10.60.0.0/16"
cni: "calico"
disable:
  - "rke2-metrics-server"
`)
	m.holds("root"+rke2Images+calico, m.read("files/"+calico))
	if info, err := os.Stat(m.home + "/root" + rke2Config); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token is not kept private: %v, %v", info, err)
	}
}
