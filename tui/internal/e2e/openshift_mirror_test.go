package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"heeler/tui/internal/lab/registry"
	"heeler/tui/internal/lab/standin"
)

const (
	mirrorRepository = "ocp4/openshift4"
	mirrorRedHat     = `"quay.io":{"auth":"cmVkaGF0Om5vdC1hLXJlYWwtdG9rZW4=","email":"admin@example.com"}`
)

// mirrorRelease is shaped like a real one: its list of components lies in the top layer, and names them in quay.io.
type mirrorRelease struct {
	*registry.Registry
	version    string
	image      v1.Image
	components map[string]v1.Image
}

func newMirrorRelease(r *registry.Registry, version string) mirrorRelease {
	release := mirrorRelease{Registry: r, version: version, components: map[string]v1.Image{}}
	var tags []string
	for _, name := range []string{"cli", "etcd", "installer", "machine-config-operator"} {
		release.components[name] = r.Image("amd64", "etc/base", "shared", "usr/bin/"+name, version)
		tags = append(tags, fmt.Sprintf(`{"name":%q,"from":{"kind":"DockerImage","name":"quay.io/openshift-release-dev/ocp-v4.0-art-dev@%s"}}`, name, r.Digest(release.components[name])))
	}
	release.image = r.Image("amd64", "release-manifests/image-references", "an older one", "release-manifests/image-references",
		fmt.Sprintf(`{"kind":"ImageStream","apiVersion":"image.openshift.io/v1","metadata":{"name":%q},"spec":{"tags":[%s]}}`, version, strings.Join(tags, ",")), "etc/other", "x")
	return release
}

func (r mirrorRelease) copy(repository string, components ...string) {
	for _, name := range components {
		r.Push(repository+":"+r.version+"-x86_64-"+name, r.components[name])
	}
}

func (r mirrorRelease) run(u *user, settings ...string) []string {
	secret := u.write("pull-secret.json", strings.Replace(r.PullSecret(), `{"auths":{`, `{"auths":{`+mirrorRedHat+",", 1))
	return mirrorRun(append([]string{"registry=" + r.Address, "release=" + r.version, "ca=" + r.CAFile, "pull-secret=" + secret}, settings...)...)
}

func mirrorRun(settings ...string) []string {
	values := map[string]string{}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = value
	}
	arguments := []string{"run", "openshift-mirror"}
	for key, value := range values {
		arguments = append(arguments, "--set", key+"="+value)
	}
	return arguments
}

func (u *user) mirrorPlan(version, mirror string) string {
	return u.write("ocp/plan.yaml", "version: "+version+"\nname: ocp4\ndomain: example.com\nhelper: 192.0.2.7\nnetwork: {machines: 192.0.2.0/24}\npull-secret: pull-secret.json\n"+mirror+
		"\nnodes:\n  - {name: bootstrap, role: bootstrap, address: 192.0.2.20}\n  - {name: master0, role: master, address: 192.0.2.21}\n")
}

func TestOpenShiftMirrorProvesTheReleaseByItsDigests(t *testing.T) {
	t.Parallel()
	r, u := newMirrorRelease(registry.Start(t, registry.Options{}), "4.16.20"), newUser(t)
	commands := u.json(1, r.run(u)...).open("registry.image-missing").says("were not looked up").finding("ocp.mirror-commands").Commands
	if want := "--from=quay.io/openshift-release-dev/ocp-release:4.16.20-x86_64 --to=" + r.Address + "/ocp4/openshift4 "; !strings.Contains(commands[0], want) ||
		!strings.Contains(commands[0], "sudo update-ca-") || !strings.Contains(commands[2], "'file://openshift/release:4.16.20*'") {
		t.Errorf("got the commands %q", commands)
	}

	// As many tags as a whole release has, and etcd's leads to another image.
	r.Push(mirrorRepository+":4.16.20-x86_64", r.image)
	r.copy(mirrorRepository, "cli", "installer", "machine-config-operator")
	r.Load("amd64", mirrorRepository+":4.16.20-x86_64-etcd")
	u.json(1, r.run(u)...).open("registry.image-missing").says("1 of 4", `"text": "etcd"`).imagesNamed("registry.image-missing", r.Address, mirrorRepository+"@"+r.Digest(r.components["etcd"]))

	r.copy(mirrorRepository, "etcd")
	u.json(0, r.run(u)...).open().says("names 4 components", "All images are there (4)").neverSays("ocp.mirror-commands")
	u.json(1, r.run(u, "release-architecture=aarch64", "release-digest="+r.Digest(r.image))...).open("registry.wrong-architecture")

	// The installer asks by digest, which a release that was pulled and pushed again may no longer have.
	installer := newUser(t).onMachine(nil)
	says := func(digest string) {
		installer.hasProgram("openshift-install", "echo openshift-install 4.16.20; echo built from commit 1; echo release image quay.io/openshift-release-dev/ocp-release@"+digest)
	}
	says(r.Digest(r.image))
	installer.json(0, r.run(installer)...).open().neverSays("going by its tag")
	says("sha256:" + strings.Repeat("0", 64))
	installer.json(1, r.run(installer)...).open("registry.image-missing")

	r.Push(mirrorRepository+":4.16.21-x86_64", r.image)
	u.json(1, r.run(u, "release=4.16.21")...).open("ocp.mirror-wrong-release")
	u.json(1, r.run(u, "release-digest="+r.Digest(r.components["cli"]))...).open("ocp.mirror-wrong-release")

	layers, err := r.components["installer"].Layers()
	must(t, err)
	r.Lose(r.Digest(layers[1]))
	u.json(1, r.run(u)...).open("registry.image-incomplete").says(`"text": "installer"`)
}

func TestOpenShiftMirrorKnowsOtherLayoutsAndOperators(t *testing.T) {
	t.Parallel()
	r, u := newMirrorRelease(registry.Start(t, registry.Options{TokenHost: "127.0.0.1"}), "4.3.0"), newUser(t)
	all := []string{"cli", "etcd", "installer", "machine-config-operator"}
	r.Push("openshift/release-images:4.3.0-x86_64", r.Index(r.Image("arm64", "a", "b"), r.image))
	r.copy("openshift/release", all...)
	u.json(0, r.run(u, "registry="+r.Address+"/openshift/release-images")...).open()

	r.Push(mirrorRepository+":4.3.0", r.image)
	r.copy(mirrorRepository, all...)
	operator := r.Image("amd64", "a", "b")
	r.Push("olm/there:1a", operator)
	gone := "registry.redhat.io/olm/gone@sha256:" + strings.Repeat("cd", 32) + "=" + r.Address + "/olm/gone:2b"
	mapping := u.write("mapping.txt", "registry.redhat.io/olm/there@"+r.Digest(operator)+"="+r.Address+"/olm/there:1a\r\n"+gone+"\r\n")
	u.run(1, append(r.run(u, "mapping="+mapping, "missing-list=rest.txt"), "--yes")...).says("All images are there (4)", "1 of 2", "oc image mirror -a")
	imagesFileHas(t, filepath.Join(u.home, "rest.txt"), gone)
}

func TestOpenShiftMirrorMendsThePullSecretAndLosesNothing(t *testing.T) {
	t.Parallel()
	r, u := newMirrorRelease(registry.Start(t, registry.Options{}), "4.16.20"), newUser(t)
	plan := u.mirrorPlan("4.16.20", fmt.Sprintf("mirror: {registry: %q, ca: %q}", r.Address, r.CAFile))
	run, login := mirrorRun("plan="+plan), mirrorRun("plan="+plan, "username="+registry.Username, "password="+registry.Password, "release=4.16.20")
	holds := func(want string) {
		t.Helper()
		if text, _ := os.ReadFile(filepath.Join(u.home, "ocp/pull-secret.json")); string(text) != want {
			t.Fatalf("want the pull secret %s, got %s", want, text)
		}
	}
	const broken = `{“auths”:{` + mirrorRedHat + `}}`
	u.write("ocp/pull-secret.json", broken)
	u.json(1, append(login, "--yes")...).says("registry.logins-unusable", "curly quote").neverSays("cmVkaGF0")
	holds(broken)

	echoed := base64.StdEncoding.EncodeToString([]byte(registry.Username + ":" + registry.Password + "\n"))
	u.write("ocp/pull-secret.json", fmt.Sprintf(`{"auths":{%q:{"auth":%q}}}`, r.Address, echoed))
	u.json(1, run...).open("registry.unauthorized").says("line break")

	original := "\ufeff{\r\n  \"auths\": {" + mirrorRedHat + "},\r\n  \"other\": [1]\r\n}"
	u.write("ocp/pull-secret.json", original)
	u.json(1, run...).open("registry.unauthorized").says("has no entry for exactly " + r.Address)
	u.json(1, append(mirrorRun("plan="+plan, "username="+registry.Username, "password=not-this-one"), "--yes")...).open("registry.unauthorized")
	u.run(1, login...).says("not in the pull secret").neverSays("cmVkaGF0", registry.Password)
	holds(original)
	u.json(1, append(login, "--yes")...).open("registry.image-missing").says("Logged in with the entry").neverSays("cmVkaGF0", registry.Password)
	holds(strings.TrimSuffix(r.PullSecret(), "}}") + "," + mirrorRedHat + `},"other":[1]}` + "\n")

	must(t, os.Remove(filepath.Join(u.home, "ocp/pull-secret.json")))
	u.json(1, append(login, "--yes")...).open("registry.image-missing", "ocp.mirror-source-login-absent")
	if info, err := os.Stat(filepath.Join(u.home, "ocp/pull-secret.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the new pull secret is not private: %v", err)
	}
}

func TestOpenShiftMirrorNamesWhatIsWrongWithTheRegistry(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.json(0, mirrorRun("plan="+u.mirrorPlan("4.16.20", ""))...).open().says("has no mirror")
	u.json(2, mirrorRun("plan=nowhere.yaml")...).open("heeler.file-unreadable")
	nobody := standin.FreeAddress(t)
	plan := u.mirrorPlan("4.16", fmt.Sprintf("mirror: {registry: %q}", nobody))
	u.run(2, mirrorRun("plan="+plan)...).says(`"release" is missing`)
	u.json(2, mirrorRun("plan="+plan, "release=4.15.3")...).says("The plan is for 4.16")

	commands := u.json(1, mirrorRun("registry="+nobody, "release=4.16.20")...).open("net.refused").finding("net.refused").Commands
	script := commands[len(commands)-1]
	if output, err := exec.Command("bash", "-n", "-c", script).CombinedOutput(); err != nil || !strings.Contains(script, "subjectAltName=IP:127.0.0.1") ||
		!strings.Contains(script, "podman load -i registry-image.tar") || !strings.Contains(commands[len(commands)-2], "podman save -o registry-image.tar") {
		t.Errorf("%s: %v %s", script, err, output)
	}
	nameless := newMirrorRelease(registry.Start(t, registry.Options{Certificate: []standin.Option{standin.WithoutSAN}}), "4.3.0")
	u.json(1, nameless.run(u)...).open("tls.no-san")
	plain := newMirrorRelease(registry.Start(t, registry.Options{Plain: true}), "4.3.0")
	u.json(1, plain.run(u)...).open("registry.plain-http").says("needs the mirror to serve TLS").neverSays("registries.yaml")
}

func TestOpenShiftMirrorByKeys(t *testing.T) {
	t.Parallel()
	r, u := newMirrorRelease(registry.Start(t, registry.Options{}), "4.16.20"), newUser(t)
	r.Push(mirrorRepository+":4.16.20-x86_64", r.image)
	r.copy(mirrorRepository, "cli", "installer", "machine-config-operator")
	u.write("ocp/pull-secret.json", `{"auths":{`+mirrorRedHat+`}}`)
	term := u.open("run", "openshift-mirror", "--lang", "zh").sees("规划文件").enter(u.mirrorPlan("4.16", fmt.Sprintf("mirror: {registry: %q}", r.Address))).sees("完整版本号").enter("４.16.20")
	term.choose("提供 CA 证书").sees("CA 证书文件").enter(r.CAFile).choose("登录镜像仓库").sees("用户名：").enter(registry.Username).sees("密码（").enter(registry.Password)
	term.sees("其他条目保持不变").press("Down", "Enter").sees("共 4 个镜像，1 个缺失").choose("复制发行版本：本机能上网").sees("可能需要几个小时", "oc adm release mirror")
	r.copy(mirrorRepository, "etcd")
	term.press("Enter").sees("发行版本是完整的", "没有指定这个 CA").choose("把 CA 写入").sees("以便节点信任").press("Down", "Enter").choose("提取").sees("mktemp", "openshift-install")
	u.json(0, mirrorRun("plan=ocp/plan.yaml", "release=4.16.20")...).open()
}
