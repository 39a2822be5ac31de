package e2e

import (
	"os"
	"testing"
	"time"

	"heeler/tui/internal/lab"
)

// A 4.3 install from the Ignition files to the first login, with each mistake that would cost a reinstall.
func TestUPIFromIgnitionToLoginByKeys(t *testing.T) {
	a := csrAdmin(upiCluster(t, lab.Oldest))
	s := newUPISite(a.user, "4.3").hasDownloads()

	// Yesterday's hidden state has put expired certificates into today's files, and yesterday's files are still served.
	s.hasFiles(s.installerRun(26 * time.Hour))
	s.write("www/master.ign", s.made.Files["worker.ign"])
	s.hasInstaller("4.3")
	term := s.open(s.flow("openshift", "stage=boot")...).sees("from an earlier run or too old", "expired at")
	term.choose("Set the folder aside").sees("type ocp4").enter("ocp4")
	term.sees("Write install-config.yaml from").choose("Go ahead").sees("create manifests").choose("Go ahead")
	term.sees("mastersSchedulable").choose("Go ahead").sees("starts the 24 hours").choose("Go ahead")
	s.holds("ocp/install.old-1/auth/kubeconfig", "admin")
	term.sees("gives the wrong files now", "the file for a worker").choose("Go ahead")
	term.sees("How will the machines boot?").choose("From an ISO")
	term.sees("Path of the CoreOS ISO", "rhcos-4.3.0").press("C-u").enter("ocp/rhcos-4.16.3-x86_64-live.x86_64.iso")
	term.sees("needs the installer ISO").choose("Use another ISO")
	term.sees("Path of the CoreOS ISO").press("C-u").enter("ocp/rhcos-4.3.0-x86_64-installer.iso")
	term.sees("kernel arguments").choose("Go ahead")
	term.sees("the menu boots from the disk", "master2.iso").choose("Go on").sees("The machines can boot now")

	term.choose("Go on to 6").choose("They are booting").sees("up to 20 is normal", "no answer")
	s.bootsBootstrap()(upiNoKindYet)
	s.servesConfig(upiBootstrap, s.made.Root)
	s.servesAPI(upiBootstrap, a)
	s.balances()
	for _, master := range upiMasters {
		s.plugIn(master)
		s.opens(master, "22", "10250", "2379")
	}
	term.sees("kubelet runs", "up to 45 is normal")
	a.upiEtcdPod("4.3", upiEtcdRefusal)
	term.sees("etcd already knows this member").scrollsTo("etcd-member-master1.ocp4")
	a.upiEtcdPod("4.3", "")
	a.createForNow(upiComplete)
	s.servesAPI(upiMasters[0], a)
	term.choose("Watch again").sees("must now leave").choose("Go ahead").sees("no longer has bootstrap", "that machine can be")

	a.csrSend("csr-worker", csrToJoin("worker0."+upiDomain))
	a.csrSend("csr-impostor", csrToJoin("worker0.elsewhere.test"))
	term.choose("Go on to 7").sees("Approve these requests to join").choose("Go ahead")
	term.sees("left pending", "not among your nodes").choose("Keep watching")
	a.csrSend("csr-worker-serves", csrToServe("worker0."+upiDomain, "198.51.100.31"))
	term.sees("to serve logs and exec").choose("Go ahead").sees("Keep watching")
	a.csrApprovedAre("csr-worker", "csr-worker-serves")

	a.upiPatch(upiOperators+"console", `{"status": {"conditions": []}}`)
	term.choose("Stop here").choose("Go on all the same").sees("still starting").choose("Watch until").sees("Waiting for the operators", "console")
	a.upiPatch(upiOperators+"console", upiHealthy)
	term.sees("Where shall the registry").choose("In a folder on an NFS").sees("198.51.100.7:/export/registry").press("Enter")
	term.sees("The NFS server does not answer")
	s.opens(upiHelper, "2049")
	term.choose("Try again").sees("198.51.100.0/24(rw").choose("Go ahead").sees("Waiting for the claim")
	a.upiPatch(upiClaims+"image-registry-storage/status", `{"status": {"phase": "Bound"}}`)
	term.sees("A name for your administrator").enter("kubeadmin").sees("will not do").press("C-u").enter("alice")
	outcome{t: t, stdout: term.sees("A password for alice").enter("tiny").sees("at least 8").screen()}.neverSays("tiny")
	term.enter("first-try").sees("same password").enter("frist-try")
	term.sees("passwords differ").press("Enter").sees("A password for alice").enter("second-try").sees("same password").enter("second-try")
	term.sees("Add the user").choose("Go ahead").sees("Anyone can still download").choose("Go ahead")
	term.sees("no longer gives out bootstrap.ign", "console-openshift-console.apps."+upiDomain)
	a.upiObject(upiRegistry).says(`"managementState":"Managed"`, `"replicas":2`)
	a.upiObject("/api/v1/persistentvolumes/image-registry-nfs").says(`"path":"/export/registry"`, "Retain")
	a.upiLogsIn("htpasswd-users", "second-try")
	s.lacks("www/bootstrap.ign")
	s.holds("www/worker.ign", "/config/worker")
	s.run(0, "report").says("Fixed: The image registry has no storage", "Fixed: Only the installer's", "Fixed: Anyone can still").neverSays("second-try")

	// Later runs know that the cluster is up, and do not serve its keys again.
	s.open(s.flow("openshift")...).sees("Bootstrap is complete", "› 7. Workers")
	s.boot(0, "--yes").open().says("bootstrap is left out")
	s.lacks("www/bootstrap.ign")
	must(t, os.Symlink("ocp", s.path("openshift")))
	s.open("run", "openshift-csr").choose("The one planned in").sees("master2")
}

func TestUPIInChinese(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.16")
	s.hasFiles(s.installerRun(0))
	term := s.open(s.flow("openshift-boot", "--lang=zh")...).sees("集群的密钥").choose("执行")
	term.sees("用什么方式启动").choose("使用原始 ISO").sees("记录每台机器").choose("执行").sees("每台机器的内核参数", "按 Tab", "install_dev=/dev/vda")
	s.open(s.flow("openshift", "--lang=zh")...).sees("› 5. Ignition")
	s.bootsBootstrap()
	s.open(s.flow("openshift", "--lang=zh")...).sees("› 6. Bootstrap").press("Enter").choose("已经启动").sees("25 分钟以内都正常", "（负载均衡器）", "正在观察")
}
