// Package coreos makes files in the shape of those from openshift-install and the CoreOS downloads, neither of which can run here.
package coreos

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/standin"
)

// Run is one run of the installer.
type Run struct {
	// Root signs the config server and the journal, and Signer the API.
	Root, Signer, Journal standin.Certificate
	// Files are by their path in the install folder.
	Files map[string]string
}

// NewRun makes files of that spec, as they were made that long ago.
func NewRun(t testing.TB, spec, domain, server string, age time.Duration) Run {
	t.Helper()
	r := Run{Root: standin.NewCA(t, "root-ca"), Signer: standin.NewCA(t, "kube-apiserver-lb-signer")}
	r.Journal = r.Root.Issue("journal-gatewayd", standin.WithoutSAN)
	pair, err := os.ReadFile(r.Journal.File())
	if err != nil {
		t.Fatal(err)
	}
	day := standin.NewCA(t, "kubelet-signer", standin.ValidFor(-age, 24*time.Hour-age))
	// A bundle whose second certificate is the short-lived one, in another encoding for each spec.
	bundle, link, extra := r.Signer.PEM()+"\n"+day.PEM(), "append", ""
	contents := fmt.Sprintf(`{"source":"data:,%s"}`, url.PathEscape(bundle))
	if strings.HasPrefix(spec, "3.") {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write([]byte(bundle))
		_ = writer.Close()
		link, extra = "merge", `,{"path":"/etc/motd","append":[{"source":"data:,hello"}]}`
		contents = fmt.Sprintf(`{"compression":"gzip","source":%q}`, dataURL(packed.String()))
	}
	file := func(name, text string) string {
		return fmt.Sprintf(`{"path":"/opt/openshift/tls/%s","contents":{"source":%q}},`, name, dataURL(text))
	}
	r.Files = map[string]string{
		"bootstrap.ign": fmt.Sprintf(`{"ignition":{"version":%q},"storage":{"files":[%s{"path":"/opt/openshift/tls/kubelet-client-ca-bundle.crt","contents":%s}%s]}}`, spec,
			file("root-ca.crt", r.Root.PEM())+file("journal-gatewayd.crt", r.Journal.PEM())+file("journal-gatewayd.key", strings.TrimPrefix(string(pair), r.Journal.PEM())), contents, extra),
		"auth/kubeconfig": fmt.Sprintf("{current-context: admin, contexts: [{name: admin, context: {cluster: ocp, user: admin}}], users: [{name: admin, user: {token: unused}}],\n"+
			" clusters: [{name: ocp, cluster: {server: %q, certificate-authority-data: %s}}]}", server, base64.StdEncoding.EncodeToString([]byte(r.Signer.PEM()))),
		".openshift_install_state.json": "{}",
	}
	for _, role := range []string{"master", "worker"} {
		r.Files[role+".ign"] = fmt.Sprintf(`{"ignition":{"config":{%q:[{"source":"https://api-int.%s:22623/config/%s"}]},"security":{"tls":{"certificateAuthorities":[{"source":%q}]}},"version":%q}}`,
			link, domain, role, dataURL(r.Root.PEM()), spec)
	}
	return r
}

func dataURL(text string) string {
	return "data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(text))
}

// The ends of the two kinds of ISO's kernel lines.
const (
	Installer = "nomodeset rd.neednet=1 coreos.inst=yes"
	Live      = "coreos.liveiso=rhcos-416.94.202406251923-0 ignition.firstboot ignition.platform.id=metal\n######## COREOS_KARG_EMBED_AREA"
)

// WriteISO makes a small image with a BIOS and a UEFI boot entry, and a partition table for USB sticks.
func WriteISO(t testing.TB, path, label, arguments string) {
	t.Helper()
	tree := t.TempDir()
	for name, text := range map[string]string{
		"isolinux/isolinux.cfg": "serial 0\ndefault vesamenu.c32\ntimeout 50\nlabel linux\n  menu default\n  kernel /images/vmlinuz\n  append initrd=/images/initramfs.img " + arguments + "\nmenu end\n",
		"EFI/redhat/grub.cfg":   "set default=\"1\"\ninsmod part_gpt\nset timeout=5\nmenuentry 'RHEL CoreOS' {\n\tlinux /images/vmlinuz " + arguments + "\n\tinitrd /images/initramfs.img\n}\n",
		"isolinux/isolinux.bin": strings.Repeat("b", 64) + "\xfb\xc0\x78\x70" + strings.Repeat("b", 4028),
		"images/efiboot.img":    strings.Repeat("e", 8192), "images/vmlinuz": "kernel", "images/initramfs.img": "initramfs", "mbr": strings.Repeat("m", 432),
	} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(tree, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(tree, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	Xorriso(t, "-as", "mkisofs", "-o", path, "-V", label, "-r", "-J", "-isohybrid-mbr", filepath.Join(tree, "mbr"),
		"-b", "isolinux/isolinux.bin", "-c", "isolinux/boot.cat", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table",
		"-eltorito-alt-boot", "-e", "images/efiboot.img", "-no-emul-boot", "-isohybrid-gpt-basdat", tree)
}

// Xorriso gives what the program printed as its result.
func Xorriso(t testing.TB, arguments ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command("xorriso", arguments...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("xorriso %v: %v\n%s", arguments, err, &complaints)
	}
	return string(output)
}
