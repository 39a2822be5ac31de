package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"heeler/tui/internal/lab"
)

const diskFull = `May  1 10:00:00 beijing-3 rke2[1]: level=error msg="write /var/lib/a: no space left on device" token=Join1secret peer=10.9.8.7` + "\n"

func zipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.String()
}

func tarred(namesAndTexts ...string) string {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		_ = writer.WriteHeader(&tar.Header{Name: namesAndTexts[i], Size: int64(len(namesAndTexts[i+1]))})
		_, _ = io.WriteString(writer, namesAndTexts[i+1])
	}
	_ = writer.Close()
	return packed.String()
}

// leftNoTraceOf looks through all that heeler saved.
func (u *user) leftNoTraceOf(secret string) {
	u.t.Helper()
	must(u.t, filepath.WalkDir(u.state(), func(path string, _ fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), secret) {
			return fmt.Errorf("%s holds %s", path, secret)
		}
		return err
	}))
}

func TestExplainReadsEveryKindOfSource(t *testing.T) {
	u := newUser(t)
	log := "all is well\n" + diskFull
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
	u.write("folder/deep/a.log", log)
	u.write("folder/core", "\x7fELF\x02\x01\x00\x00\x03")
	must(t, err, syscall.Mkfifo(filepath.Join(u.home, "folder/pipe"), 0o600), os.Symlink("..", filepath.Join(u.home, "folder/loop")))
	u.stdin = log
	for _, path := range []string{
		"-", "folder", u.write("plain", log), u.write("wide", wide), u.write("bom", "\ufeff"+log), u.write("a.gz", zipped(log)),
		u.write("crashed", "started\x00\x00\x00\x00 and then it went on for a good while after the power cut\n"+diskFull),
		u.write("bundle.tar.gz", zipped(tarred("../../evil", "\x00\x01\x02", "logs/old.log.gz", zipped(log)))),
	} {
		found := u.json(1, "explain", path).open("node.disk-full").finding("node.disk-full")
		if found.Evidence[0].Line != 2 || found.Count != 1 || found.First != "May  1 10:00:00" {
			t.Errorf("%s: %+v", path, found)
		}
	}
	u.json(2, "explain", "plain", "absent").open("node.disk-full", "explain.unreadable").says("no such file")
	u.leftNoTraceOf("Join1secret")
}

func TestExplainRefusesWhatIsPastItsLimits(t *testing.T) {
	u := newUser(t)
	for path, says := range map[string]string{
		u.write("empty", "\n"):                          "is empty",
		u.write("line", strings.Repeat("x", 50<<20)):    "longer than the limit of 1 MiB",
		u.write("binary", "PK\x03\x04\x14\x00\x08\x00"): "a binary file",
		u.write("system.journal", "LPKSHHRH\x00\x01"):   "journalctl --file",
		"/dev/zero": "a binary file",
		u.write("onion", zipped(zipped(zipped(zipped(zipped(diskFull)))))):         "layers deep",
		u.write("bomb", strings.Repeat(zipped(strings.Repeat("a\n", 16<<20)), 64)): "past the limit",
	} {
		u.json(2, "explain", path).open("explain.unreadable").says(says)
	}
}

func TestWithNothingRecognisedTheTellingLinesAreShown(t *testing.T) {
	u := newUser(t)
	u.stdin = "level=info msg=fine\nlevel=error msg=\"odd\"\nlevel=fatal msg=\"the flux capacitor is upset\"\n[WARNING] No files matching import glob pattern: a\n"
	result := u.json(0, "explain").open().startsWith("explain.nothing-recognised", "harmless.optional").says("heeler report")
	if first := result.Findings[0].Evidence[0]; first.Line != 3 {
		t.Errorf("the most telling line is %+v", first)
	}
	u.run(0, "report").says("flux capacitor")
}

func TestOutsideTextStaysText(t *testing.T) {
	u := newUser(t)
	u.stdin = "error: \x1b]0;owned\a\x1b[2J ``` @everyone lookup a.test on 10.0.0.2:53: no such host \u009b31m\n"
	u.run(1, "explain", "-").says("@everyone").neverSays("\x1b", "\a", "\u009b")
	u.run(0, "redact").says("@everyone").neverSays("\x1b", "\a", "\u009b")
	u.run(0, "report", "--problem", "ping @admin <b>").says("````text\n", "ping `@admin` `<b>`").neverSays("\x1b")
}

func TestRedactDoesNotTrustALabelThatItCannotRead(t *testing.T) {
	u := newUser(t)
	u.stdin = "\xc3\xdc\xc2\xeb\xa3\xbaRoot1secret\n" // "密码：" in GBK.
	u.run(0, "redact").says("iconv -f gbk").neverSays("Root1secret")
}

func TestEveryLayoutIsRedactedAndFitsAPost(t *testing.T) {
	u := newUser(t)
	examples, err := os.ReadFile("../../../probes/internal/evidence/testdata/logs.txt")
	must(t, err)
	u.json(1, "explain", u.write("all", strings.ReplaceAll(string(examples), "\n", strings.Repeat(" padding", 200)+"\n\n")+diskFull))
	for layout, headings := range map[string]words{
		"forum": {"### Downstream cluster", "### Rancher Server 设置"}, "forum-rke2": {"### Expected result", "### 预期结果"},
		"github": {"### What was checked", "### 已检查的内容"}, "text": {"== Problem ==", "== 问题描述 =="},
	} {
		for lang, says := range map[string][]string{"en": {headings.en, "Cut to fit"}, "zh": {headings.zh, "删减"}} {
			post := u.run(0, "report", "--layout", layout, "--lang", lang, "--problem", "密码是 Root1secret").says(append(says, "node.disk-full", "host-1")...)
			if post.neverSays("Join1secret", "Root1secret", "beijing-3", "10.9.8.7"); utf8.RuneCountInString(post.stdout) > 30_000 {
				t.Errorf("%s in %s has %d characters", layout, lang, utf8.RuneCountInString(post.stdout))
			}
		}
	}
}

func TestAPasteIsExplainedAndItsSummaryCopiedOverSSH(t *testing.T) {
	u := newUser(t)
	term := u.open()
	term.do("set-option", "-g", "set-clipboard", "on")
	term.choose("Explain an error").sees("Paste the text").paste("unquoted\n"+diskFull).sees("unquoted").press("C-d").
		sees("The disk is short", "2: May").press("s").sees("In one sentence").enter("It will not start").
		choose("Copy to my clipboard").sees("Sent to your terminal")
	must(t, lab.Eventually(patience, func() error {
		if copied := term.do("show-buffer"); !strings.Contains(copied, "It will not start") || strings.Contains(copied, "Join1secret") {
			return fmt.Errorf("the clipboard has:\n%s", copied)
		}
		return nil
	}))
	u.leftNoTraceOf("unquoted")
	u.run(0, "report").says("It will not start")
}

func TestTheSummaryStartsInTheLayoutThatSuitsTheFlow(t *testing.T) {
	t.Parallel()
	term := newUser(t).open("run", "openshift-dns").sees("ctrl+c quit").press("C-s").sees("In one sentence").press("Enter")
	term.sees("now: GitHub issue").scrollsTo("The run stands at step 1 of")
}

func TestExplainFoldsOnlyAFullDisksOwnNode(t *testing.T) {
	u := newUser(t)
	u.stdin = diskFull + "$ kubectl get nodes\nNAME STATUS ROLES AGE VERSION\nbeijing-3 NotReady <none> 3d v1.30.4\nbeijing-4 NotReady <none> 3d v1.30.4\nbeijing-5 Ready <none> 3d v1.30.4\n"
	u.json(1, "explain", "-").roots("node.disk-full beijing-3, cluster.node-not-ready beijing-4", "beijing-3 under node.disk-full")
	u.run(0, "report").says("node.disk-full").neverSays("beijing")
}
