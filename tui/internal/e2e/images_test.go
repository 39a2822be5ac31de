package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"heeler/tui/internal/lab/registry"
)

var imagesOfRancher = []string{"rancher/rancher:v2.7.3", "rancher/rancher-agent:v2.7.3", "rancher/shell:v0.1.19", "rancher/fleet:v0.6.0"}

func imagesNumbered(prefix string, count int) []string {
	var names []string
	for i := range count {
		names = append(names, fmt.Sprintf("%s-%03d:v1", prefix, i))
	}
	return names
}

func imagesUnder(project string, names []string) []string {
	var moved []string
	for _, name := range names {
		moved = append(moved, project+"/"+name)
	}
	return moved
}

// imagesRun is the command line for a list. Of two settings for one key, the later counts.
func (u *user) imagesRun(list []string, settings ...string) []string {
	values := map[string]string{"list": u.write("list.txt", strings.Join(list, "\n")+"\n"), "architecture": "amd64"}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = value
	}
	arguments := []string{"run", "images"}
	for key, value := range values {
		arguments = append(arguments, "--set", key+"="+value)
	}
	return arguments
}

func imagesAccess(r *registry.Registry, more ...string) []string {
	return append([]string{"registry=" + r.Address, "ca=" + r.CAFile, "username=" + registry.Username, "password=" + registry.Password}, more...)
}

// imagesNamed demands that a finding names exactly these, each after host.
func (d document) imagesNamed(cause, host string, want ...string) document {
	d.t.Helper()
	var got []string
	for _, item := range d.finding(cause).Evidence {
		got = append(got, strings.TrimPrefix(item.Subject, host+"/"))
	}
	if !slices.Equal(got, want) {
		d.t.Fatalf("%s: want %v, got %v", cause, want, got)
	}
	return d
}

func imagesFileHas(t *testing.T, path string, lines ...string) {
	t.Helper()
	if text, err := os.ReadFile(path); err != nil || string(text) != strings.Join(lines, "\n")+"\n" {
		t.Fatalf("%s: want %q, got %q, %v", path, lines, text, err)
	}
}

func TestImagesNamesEveryMissingOneAndWritesThemForTheLoadingScript(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	r.Load("amd64", append(slices.Clone(imagesOfRancher), "rancher/busybox:latest")...)
	whole := append(slices.Clone(imagesOfRancher), "busybox")
	u.json(0, u.imagesRun(whole, imagesAccess(r)...)...).open().says("All images are there (5)").neverSays(registry.Password)

	absent := append(imagesNumbered("rancher/absent", 70), "rancher/shell:v9")
	run := u.imagesRun(append(whole, imagesUnder("docker.io", absent)...), imagesAccess(r, "missing-list=missing.txt")...)
	found := u.json(1, run...).open("registry.image-missing").says("71 of 76")
	var listed struct {
		Listings []struct{ Items []struct{ Subject string } }
	}
	must(t, json.Unmarshal([]byte(found.stdout), &listed))
	if items := listed.Listings[0].Items; len(items) != 71 || items[70].Subject != r.Address+"/rancher/shell:v9" || found.finding("registry.image-missing").Count != 71 {
		t.Fatalf("not every missing image is named: %v", items)
	}
	missingList := filepath.Join(u.home, "missing.txt")
	if _, err := os.Stat(missingList); err == nil {
		t.Fatal("the list was written without --yes")
	}
	u.run(1, append(run, "--yes")...).says("rancher-load-images.sh --image-list", "--registry "+r.Address)
	imagesFileHas(t, missingList, absent...)

	u.json(1, "run", "images", "--yes", "--set", "list=missing.txt", "--set", "missing-list=./missing.txt", "--set", "registry="+r.Address, "--set", "ca="+r.CAFile,
		"--set", "username="+registry.Username, "--set", "password="+registry.Password).says("That is the list being checked")
	u.write("blocked", "a file where a folder should be")
	u.json(1, append(u.imagesRun(absent, imagesAccess(r, "missing-list=blocked/missing.txt")...), "--yes")...).finding("heeler.file-unreadable")
	imagesFileHas(t, missingList, absent...)
}

func TestImagesLeavesAnOldListAloneOnAFullDisk(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	small := t.TempDir()
	if output, err := exec.Command("unshare", "-m", "mount", "-t", "tmpfs", "none", small).CombinedOutput(); err != nil {
		missing(t, fmt.Errorf("no private mount: %w: %s", err, output))
	}
	u.hasProgram("on-full-disk", fmt.Sprintf(`exec unshare -m sh -c 'mount -t tmpfs -o size=1 none "$0" && echo the old list > "$0/m.txt" && "$@"; cat "$0/m.txt"; ls -A "$0" | wc -l' %s %s "$@"`, small, u.program))
	u.program = filepath.Join(u.home, "bin/on-full-disk")
	u.run(0, append(u.imagesRun(imagesOfRancher, imagesAccess(r, "missing-list="+small+"/m.txt")...), "--yes")...).says("The disk is full", "the old list\n1\n").neverSays("rancher-load-images.sh")
}

func TestImagesJudgesArchitectureDigestsAndDamage(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	amd, arm, lost := r.Image("amd64", "a", "1"), r.Image("arm64", "a", "2"), r.Image("amd64", "a", "3")
	r.Push("x/both:1", r.Index(amd, arm))
	r.Push("x/arm-index:1", r.Index(arm))
	r.Push("x/arm:1", arm)
	r.Push("x/amd:1", amd)
	r.Push("x/sparse:1", r.Index(lost, arm))
	r.Lose(r.Digest(lost))
	hollow := r.Image("amd64", "a", "4")
	r.Push("x/hollow:1", hollow)
	layers, err := hollow.Layers()
	must(t, err)
	r.Lose(r.Digest(layers[0]))

	list := []string{"x/both:1", "x/arm-index:1", "x/arm:1", "x/amd:other@" + r.Digest(amd), "x/amd:1@" + r.Digest(arm), "x/sparse:1", "x/hollow:1"}
	u.json(1, u.imagesRun(list, imagesAccess(r, "architecture=x86_64")...)...).says("only arm64").
		imagesNamed("registry.wrong-architecture", r.Address, "x/arm-index:1", "x/arm:1").
		imagesNamed("registry.image-missing", r.Address, list[4]).imagesNamed("registry.image-incomplete", r.Address, "x/sparse:1")
	u.json(0, u.imagesRun([]string{"x/both:1", "x/arm:1", "x/sparse:1"}, imagesAccess(r, "architecture=aarch64")...)...).open()
	u.json(1, u.imagesRun([]string{"x/both:1", "x/amd:1", "x/hollow:1"}, imagesAccess(r, "architecture=any", "layers=yes")...)...).
		open("registry.image-incomplete").imagesNamed("registry.image-incomplete", r.Address, "x/hollow:1")
	u.json(1, u.imagesRun([]string{"x/both:1", "x/amd:1"}, imagesAccess(r, "architecture=amd64,arm64")...)...).imagesNamed("registry.wrong-architecture", r.Address, "x/amd:1")
}

func TestImagesKnowsTheInstallerOfTheExactVersion(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	r.Load("amd64", "rancher/rke2-runtime:v1.25.7-rke2r1", "rancher/system-agent-installer-rke2:v1.25.6-rke2r1", "rancher/system-agent-installer-k3s:v1.25.7-k3s1")
	list := []string{"docker.io/rancher/rke2-runtime:v1.25.7-rke2r1"}
	const installer = "rancher/system-agent-installer-rke2:v1.25.7-rke2r1"
	u.json(0, u.imagesRun(list, imagesAccess(r)...)...).open().imagesNamed("images.installer-missing", r.Address, installer)
	u.json(1, append(u.imagesRun(list, imagesAccess(r, "node-version=v1.25.7+rke2r1", "missing-list=m.txt")...), "--yes")...).
		open("registry.image-missing", "images.installer-missing").says("release v1.25.7+rke2r1")
	imagesFileHas(t, filepath.Join(u.home, "m.txt"), installer)
	u.json(0, u.imagesRun(list, imagesAccess(r, "node-version=1.25.7+k3s1")...)...).open().says("(2)")
	u.run(2, u.imagesRun(list, imagesAccess(r, "node-version=1.25")...)...).says("v1.25.7+rke2r1")
}

func TestImagesFollowsProjectsMirrorsAndRewrites(t *testing.T) {
	t.Parallel()
	r, other := registry.Start(t, registry.Options{}), registry.Start(t, registry.Options{Plain: true, Open: true})
	r.Load("amd64", imagesUnder("mirror", append(slices.Clone(imagesOfRancher), "library/busybox:1"))...)
	other.Load("amd64", "mirror/rancher/second:1")
	u := newUser(t)
	u.json(1, u.imagesRun(imagesOfRancher, imagesAccess(r)...)...).open("registry.image-missing", "images.other-project").says(r.Address + "/mirror")
	u.json(0, u.imagesRun(imagesOfRancher, imagesAccess(r, "registry=https://"+r.Address+"/mirror/")...)...).open()

	configs := fmt.Sprintf("configs:\n  %q:\n    auth:\n      username: %s\n      password: %s\n    tls:\n      ca_file: %s\n", r.Address, registry.Username, registry.Password, r.CAFile)
	through := func(status int, list []string, mirrors string, settings ...string) document {
		t.Helper()
		file := u.write("registries.yaml", strings.NewReplacer("FIRST", r.Address, "SECOND", other.Address).Replace("mirrors:\n"+mirrors)+configs)
		return u.json(status, u.imagesRun(list, append(settings, "registries="+file)...)...)
	}
	const rewrite = "    rewrite:\n      \"^(.*)$\": \"mirror/$1\"\n"
	list := append(slices.Clone(imagesOfRancher), "busybox:1")
	through(0, list, "  docker.io:\n    endpoint:\n      - https://FIRST\n"+rewrite).open().neverSays(registry.Password)
	through(0, list, "  \"*\":\n    endpoint:\n      - https://FIRST/v2/mirror\n").open()
	through(1, []string{"rancher/second:1", "rancher/nowhere:1"}, "  docker.io:\n    endpoint:\n      - https://FIRST\n      - http://SECOND\n"+rewrite).
		imagesNamed("registry.image-missing", r.Address, "mirror/rancher/nowhere:1")
	// A path without /v2 replaces the API's own.
	through(1, list, "  docker.io:\n    endpoint:\n      - https://FIRST/mirror\n").open("registry.bad-answer")
	through(1, list, "  docker.io:\n    endpoints:\n      - https://FIRST\n").finding("rke2.unknown-key")
	through(2, list, "  docker.io:\n\tendpoint: [").finding("rke2.config-syntax")
	other.Stop()
	through(0, list, "  docker.io:\n    endpoint:\n      - http://SECOND\n      - https://FIRST\n"+rewrite, "registry="+r.Address).open("net.refused")
}

func TestImagesUsesThisNodesOwnSettingsButOnlyTheNamedHost(t *testing.T) {
	t.Parallel()
	r := registry.Start(t, registry.Options{})
	r.Load("amd64", imagesUnder("mirror", imagesOfRancher)...)
	// As Rancher writes it.
	u := newUser(t).onMachine(map[string]string{"/etc/ca.pem": r.CA.PEM(), "/etc/rancher/rke2/registries.yaml": fmt.Sprintf(
		`{"configs":{%q:{"auth":null,"tls":{"ca_file":"/etc/ca.pem","cert_file":"","insecure_skip_verify":false}}},`+
			`"mirrors":{"docker.io":{"endpoint":["https://localhost:%s","https://%[1]s"],"rewrite":{"^rancher/(.*)":"mirror/rancher/$1"}}}}`, r.Address, strings.Split(r.Address, ":")[1])})
	u.write(".docker/config.json", r.PullSecret())
	u.run(2, u.imagesRun(imagesOfRancher)...).says("registry")
	run := u.imagesRun(imagesOfRancher, "registry="+r.Address)
	u.json(0, run...).open("images.node-unprepared").says("was not asked", "It has no login", ".docker/config.json")

	// Images then carry the registry's own name, to which the mirror of docker.io does not apply.
	u.write("root/etc/rancher/rke2/config.yaml.d/50-rancher.yaml", fmt.Sprintf(`{"system-default-registry": %q}`, r.Address))
	u.json(1, run...).imagesNamed("registry.image-missing", r.Address, imagesOfRancher...)
}

func TestImagesReadsListsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	image := r.Image("amd64", "a", "b")
	r.Push("olm/etcd:5f3a", image)
	r.Load("amd64", imagesOfRancher...)
	check := func(status int, text string) document {
		t.Helper()
		return u.json(status, u.imagesRun([]string{text}, imagesAccess(r)...)...)
	}
	check(0, "\ufeff# mine\r\n\r\n  rancher/shell：v0.1.19 \r\nDocker.IO/rancher/fleet:v0.6.0 # why\r\n\"rancher/rancher–agent:v2.7.3\"\u00a0\r\nrancher/shell:v0.1.19").open().says("(3)")
	gone := "quay.io/coreos/gone@sha256:" + strings.Repeat("ab", 32) + "=" + r.Address + "/olm/gone:77aa"
	mapping := []string{"quay.io/coreos/etcd@" + r.Digest(image) + "=" + r.Address + "/olm/etcd:other", gone, "quay.io/x/shell:v0.1.19 " + r.Address + "/rancher/shell"}
	u.run(1, append(u.imagesRun(mapping, imagesAccess(r, "missing-list=m.txt")...), "--yes")...).says("1 of 3", "oc image mirror")
	imagesFileHas(t, filepath.Join(u.home, "m.txt"), gone)

	check(2, "<html><title>404</title>").open("images.list-invalid")
	check(2, strings.Join(imagesNumbered("a/b", 100_001), "\n")).says("more than 100000")
	u.json(2, u.imagesRun(nil, imagesAccess(r, "list=nowhere.txt")...)...).open("heeler.file-unreadable")
	u.json(2, u.imagesRun(imagesOfRancher, "registry=admin:hunter22@"+r.Address)...).open("endpoint.answer-invalid").neverSays("hunter22")
}

func TestImagesByKeysFromUntrustedToWhole(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	r.Load(runtime.GOARCH, imagesUnder("mirror", imagesOfRancher[:3])...)
	u.write("rancher-images.txt", strings.Join(imagesOfRancher, "\n"))
	term := u.open("run", "images").sees("The registry's address").enter(r.Address).sees("Which list").choose("rancher-images.txt")
	term.sees("Example Company CA").choose("Give the CA's").sees("Whoever runs").enter(r.CAFile)
	term.sees("wants a login").choose("Log in").sees("User name").enter(registry.Username).sees("Password (").enter(registry.Password)
	term.sees("under another project").choose("Use the address").sees("Which registry?").choose(r.Address + "/mirror")
	term.sees("1 of 4").choose("Write the missing").sees("Which file").choose("missing-images.txt").choose("Go ahead").sees("rancher-load-images.sh")
	imagesFileHas(t, filepath.Join(u.home, "missing-images.txt"), imagesOfRancher[3])
	r.Load(runtime.GOARCH, "mirror/"+imagesOfRancher[3])
	term.press("Enter").sees("All images are there (4)").choose("Show what the nodes").scrollsTo(`"^(.*)$": "mirror/$1"`).choose("Finish").choose("Quit").sees("exit status 0")
	must(t, filepath.WalkDir(u.state(), func(path string, _ os.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), registry.Password) {
			t.Errorf("the password is in %s", path)
		}
		return err
	}))
}
