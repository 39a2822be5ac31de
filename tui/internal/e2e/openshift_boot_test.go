package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/coreos"
)

func (s *upiSite) boot(status int, more ...string) document {
	s.t.Helper()
	return s.json(status, s.flow("openshift-boot", more...)...)
}

// hasDownloads gives the site the CoreOS files of both kinds, as an admin has who tried twice.
func (s *upiSite) hasDownloads() *upiSite {
	if _, err := exec.LookPath("xorriso"); err != nil {
		missing(s.t, err)
	}
	coreos.WriteISO(s.t, s.path("ocp/rhcos-4.3.0-x86_64-installer.iso"), "rhcos-43.81.202001142154.0", coreos.Installer)
	coreos.WriteISO(s.t, s.path("ocp/rhcos-4.16.3-x86_64-live.x86_64.iso"), "rhcos-416.94.202406251923-0", coreos.Live)
	for _, name := range []string{"4.3.0-x86_64-metal.raw.gz", "4.3.0-x86_64-installer-kernel", "4.3.0-x86_64-installer-initramfs.img",
		"4.16.3-x86_64-live-kernel-x86_64", "4.16.3-x86_64-live-initramfs.x86_64.img", "4.16.3-x86_64-live-rootfs.x86_64.img"} {
		s.write("www/rhcos-"+name, name)
	}
	return s
}

// hasInstaller stands in for one that consumes the manifests and leaves a fresh run.
func (s *upiSite) hasInstaller(version string) {
	s.made = s.installerRun(0)
	for name, text := range s.made.Files {
		s.write("next/"+name, text)
	}
	s.hasProgram("openshift-install", fmt.Sprintf(`case "$1 $2 $3" in
version*) echo openshift-install v%s.0 ;;
"create ignition-configs --dir") rm -r "$4/manifests" && cp -r '%s/.' "$4" ;;
*) exec "$HOME/bin/first-half" "$@" ;; esac`, version, s.path("next")))
	s.hasProgram("first-half", fmt.Sprintf(prepInstaller, version))
}

// installsOnlyWhenChosen finds the entry that each loader starts when nobody is at the console. Of a setting, the last counts.
func (s *upiSite) installsOnlyWhenChosen(syslinux, grub string) {
	s.t.Helper()
	last := func(pattern, text string) string {
		matches := regexp.MustCompile("(?im)"+pattern).FindAllStringSubmatch(text, -1)
		if matches == nil {
			s.t.Fatalf("no %s in:\n%s", pattern, text)
		}
		return matches[len(matches)-1][1]
	}
	bios, uefi := s.read(syslinux), s.read(grub)
	byBIOS := last(`^label `+regexp.QuoteMeta(last(`^default (.*)`, bios))+`\n((?:  .*\n)+)`, bios)
	outcome{t: s.t, stdout: byBIOS}.says("LOCALBOOT").neverSays("coreos.")
	outcome{t: s.t, stdout: last(`^label install\n((?:  .*\n)+)`, bios)}.says("coreos.inst.install_dev=")
	// GRUB falls back to the first entry when the default names none.
	entries := strings.Split(uefi, "\nmenuentry ")[1:]
	if len(entries) != 2 || last(`^set default=(.*)`, uefi) != "0" {
		s.t.Fatalf("want two entries, of which the first is the default:\n%s", uefi)
	}
	outcome{t: s.t, stdout: entries[0]}.says("chainloader", "exit").neverSays("coreos.")
	outcome{t: s.t, stdout: entries[1]}.says("wipes", "coreos.inst.install_dev=")
	if last(`^timeout (\d+)`, bios) == "0" || last(`^ *set timeout=(\d+)`, uefi) == "0" {
		s.t.Fatalf("one menu waits for ever, or leaves no time to choose:\n%s\n%s", bios, uefi)
	}
}

func TestUPIIgnitionFilesAreJudgedByWhatTheyHold(t *testing.T) {
	t.Parallel()
	onEachOpenShift(t, func(t *testing.T, version string) {
		s := newUPISite(newUser(t), version)
		s.write("www/rhcos-metal.raw.gz", "image")
		s.boot(1, "--yes").open("ocp.ignition-no-source")
		s.hasFiles(s.installerRun(25*time.Hour)).boot(1, "--yes").open("ocp.stale-install-dir").says("expired at", "kubelet-client-ca-bundle.crt")
		fresh := s.installerRun(time.Hour)
		s.hasFiles(fresh).write("ocp/install/worker.ign", "\ufeff"+fresh.Files["worker.ign"])
		s.boot(1, "--yes").open("ocp.ignition-mixed-up").says("byte order mark")
		s.lacks("www/master.ign")

		s.hasFiles(fresh).boot(0, "--dry-run", "media=typed").open().says("another 22 h 59 min", "www/bootstrap.ign").neverSays("base64")
		s.lacks("www/master.ign")
		s.lacks("ocp/boot")
		s.hasFiles(s.installerRun(13*time.Hour)).boot(0, "--yes", "media=typed").open("ocp.ignition-ageing")
		// A running cluster's new workers need neither bootstrap's certificates nor its file on the server.
		must(t, os.Remove(s.path("www/bootstrap.ign")))
		s.hasFiles(s.installerRun(900*time.Hour)).boot(0, "--yes", "media=typed", "boot=workers").open()
		s.lacks("www/bootstrap.ign")
	})
}

func TestUPIEachURLMustServeItsOwnFile(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.16")
	s.hasFiles(s.installerRun(0))
	s.write("www/bootstrap.ign", s.installerRun(0).Files["bootstrap.ign"])
	s.write("www/master.ign", s.made.Files["worker.ign"])
	s.boot(1, "media=typed").open("heeler.needs-yes", "ocp.ignition-not-served").says("another run", "the file for a worker", "404")
	done := s.boot(0, "--yes", "media=typed").open()
	if info, err := os.Stat(s.path("www/master.ign")); err != nil || info.Mode() != 0o644 || s.read("www/master.ign") != s.made.Files["master.ign"] {
		t.Fatalf("not published: %v, %v", info, err)
	}
	if again := s.boot(0, "--yes", "media=typed"); len(again.Changes) > 0 {
		t.Fatalf("changed again:\n%s", again.stdout)
	}
	s.run(0, "restore", done.Run, "--yes")
	s.holds("www/master.ign", "/config/worker")

	s.write("ocp/plan.yaml", strings.Replace(s.read("ocp/plan.yaml"), "../www", "../elsewhere", 1))
	s.boot(1, "--yes", "media=typed").open("ocp.ignition-not-served")
}

func TestUPIISOsAreRewrittenAndStayBootable(t *testing.T) {
	t.Parallel()
	onEachOpenShift(t, func(t *testing.T, version string) {
		s := newUPISite(newUser(t), version).hasDownloads()
		s.hasFiles(s.installerRun(0))
		right, wrong := "ocp/rhcos-4.3.0-x86_64-installer.iso", "ocp/rhcos-4.16.3-x86_64-live.x86_64.iso"
		const address = " coreos.inst.ignition_url=http://198.51.100.7:8080/master.ign ip=198.51.100.22::198.51.100.1:255.255.255.0:master1.ocp4.example.test:ens3:none nameserver=198.51.100.7"
		want := "coreos.inst=yes coreos.inst.install_dev=sda coreos.inst.image_url=http://198.51.100.7:8080/rhcos-4.3.0-x86_64-metal.raw.gz" + address + "\n"
		if version != "4.3" {
			right, wrong, want = wrong, right, "id=metal rd.neednet=1 coreos.inst.install_dev=/dev/sda"+address+" nameserver=198.51.100.8\n"
		}
		s.boot(1, "--yes", "iso="+wrong).open("ocp.ignition-version")
		s.boot(1, "--yes", "iso=ocp/plan.yaml").open("ocp.iso-unsuitable").says("not an ISO")
		s.boot(1, "--yes", "iso="+s.write("half.iso", s.read(right)[:60000])).open("ocp.iso-unsuitable").says("cut short")
		s.boot(1, "--yes", "iso=absent.iso").open("heeler.file-unreadable")

		s.boot(0, "--yes").open()
		made := s.path("ocp/boot/master1.iso")
		coreos.Xorriso(t, "-osirrox", "on", "-indev", made, "-extract", "/", s.path("unpacked"))
		s.holds("unpacked/isolinux/isolinux.cfg", want, "serial 0\n", "kernel /images/vmlinuz\n")
		s.holds("unpacked/EFI/redhat/grub.cfg", want, "insmod part_gpt\n", "initrd /images/initramfs.img\n")
		s.installsOnlyWhenChosen("unpacked/isolinux/isolinux.cfg", "unpacked/EFI/redhat/grub.cfg")
		s.holds("unpacked/images/vmlinuz", "kernel")
		outcome{t: t, stdout: coreos.Xorriso(t, "-indev", made, "-report_el_torito", "plain", "-report_system_area", "plain", "-pvd_info")}.
			says("BIOS", "UEFI", "/isolinux/isolinux.bin", "/images/efiboot.img", "boot-info-table", "isohybrid", "GPT", "Volume Id    : rhcos-4")
		s.boot(1, "--yes", "iso="+made).open("ocp.iso-unsuitable").says("already been made")

		s.write("ocp/boot/master1.iso", s.read("ocp/boot/worker0.iso"))
		s.boot(1).open("heeler.needs-yes", "ocp.boot-media-wrong").says("the ISO of worker0")
		s.boot(0, "--yes").open().says("master1.iso").neverSays("boot/master0.iso")
	})
}

func TestUPICommandsMakeTheSameISOsByHand(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.16").hasDownloads()
	s.hasFiles(s.installerRun(0)).boot(0, "--yes", "media=typed")
	var shown struct {
		Plans []struct{ Stages []struct{ Commands []string } }
	}
	must(t, json.Unmarshal([]byte(s.boot(0, "--dry-run").stdout), &shown))
	for _, stage := range shown.Plans[0].Stages {
		s.network.Run(strings.Join(stage.Commands, "\n"))
	}
	s.boot(0).open()

	// This one has the right arguments in the download's own menu, which starts the installer by itself.
	arguments := strings.Split(s.read("ocp/boot/kernel-arguments.txt"), "\n")[1]
	must(t, os.Remove(s.path("ocp/boot/bootstrap.iso")))
	coreos.WriteISO(t, s.path("ocp/boot/bootstrap.iso"), "rhcos-416.94.202406251923-0", arguments+" "+coreos.Live)
	s.boot(1).open("heeler.needs-yes", "ocp.boot-media-wrong").says("bootstrap")
	s.boot(0, "--yes").open()
}

func TestUPIPXEEntries(t *testing.T) {
	t.Parallel()
	onEachOpenShift(t, func(t *testing.T, version string) {
		s := newUPISite(newUser(t), version)
		s.hasFiles(s.installerRun(0)).boot(1, "--yes", "media=pxe").open("ocp.boot-image-missing").says("*kernel*")
		s.hasDownloads().boot(0, "--yes", "media=pxe").open("ocp.pxe-loader-missing")
		s.write("tftp/pxelinux.0", "loader")
		s.boot(0, "media=pxe").open()
		kernel, own := "rhcos/rhcos-4.3.0-x86_64-installer-kernel", "coreos.inst=yes coreos.inst.install_dev=vda coreos.inst.image_url="
		if version != "4.3" {
			kernel, own = "rhcos/rhcos-4.16.3-x86_64-live-kernel-x86_64", "coreos.inst.install_dev=/dev/vda coreos.live.rootfs_url=http://198.51.100.7:8080/rhcos-4.16.3-x86_64-live-rootfs.x86_64.img"
		}
		s.holds("tftp/pxelinux.cfg/01-52-54-00-00-00-20", "KERNEL "+kernel+"\n", own, "/bootstrap.ign ip=198.51.100.20::")
		s.holds("tftp/grub.cfg-01-52-54-00-00-00-20", "linux "+kernel+" rd.neednet=1", own)
		s.holds("tftp/"+kernel, "kernel")
		s.installsOnlyWhenChosen("tftp/pxelinux.cfg/01-52-54-00-00-00-20", "tftp/grub.cfg-01-52-54-00-00-00-20")
		s.write("ocp/plan.yaml", strings.Replace(s.read("ocp/plan.yaml"), `, mac: "52:54:00:00:00:31"`, "", 1))
		s.boot(1, "--yes", "media=pxe").open("ocp.pxe-needs-mac").says("worker0")
	})
}

func TestUPIRunsOnlyThePlansInstaller(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.16")
	s.write("ocp/install/manifests/cluster-config.yaml", "my settings")
	s.run(2, s.flow("openshift-boot", "--yes")...).says("openshift-install create ignition-configs --dir")
	s.hasInstaller("4.1")
	s.boot(1, "--yes").open("ocp.installer-version")
	s.hasInstaller("4.16")
	done := s.boot(0, "--yes", "media=typed").open()
	s.lacks("ocp/install/manifests")
	s.run(0, "restore", done.Run, "--yes")
	s.holds("ocp/install/manifests/cluster-config.yaml", "my settings")
}

func TestUPIMakesNoIgnitionFilesFromAnUncheckedConfig(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.3")
	s.hasInstaller("4.3")
	s.write("ocp/install/install-config.yaml", prepCopiedConfig)
	s.boot(1, "--yes").finding("ocp.machine-network-wrong")
	s.lacks("ocp/install/master.ign")

	// Nothing has failed, and still the machines must not boot.
	must(t, os.Remove(s.path("ocp/install/install-config.yaml")))
	s.json(0, s.flow("openshift-config", "--yes")...)
	s.open(s.flow("openshift", "stage=boot")...).sees("starts the 24 hours").choose("Not now").choose("Stop here").sees("Do not boot", "› Do this stage again")
}

func TestUPIResumedAfterTheCertificatesExpiredOffersNewFiles(t *testing.T) {
	t.Parallel()
	s := newUPISite(newUser(t), "4.16")
	s.hasFiles(s.installerRun(0)).boot(0, "--yes", "media=typed")
	s.open(s.flow("openshift-boot", "media=typed")...).sees("press Tab").press("q").sees("heeler resume")
	s.hasFiles(s.installerRun(30 * time.Hour))
	s.open("resume").sees("expired at", "Set the folder aside")
}
