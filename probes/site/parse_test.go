package site

import (
	"fmt"
	"strings"
	"testing"
)

func read(text string, isFile bool) string {
	entries, faults := Parse(text, isFile)
	var words []string
	for _, fault := range faults {
		words = append(words, fmt.Sprintf("%d:%s", fault.Line, strings.TrimPrefix(fault.Note.ID, "network.")))
	}
	for _, entry := range entries {
		if word := entry.String() + "=" + strings.Join(entry.Roles, "+"); faults == nil && entry.Address.IsValid() {
			words = append(words, word+"="+entry.Address.String())
		} else if faults == nil {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func TestTypedLists(t *testing.T) {
	const two = "root@192.0.2.11=server 192.0.2.12=agent"
	for typed, want := range map[string]string{
		"root@192.0.2.11=server,192.0.2.12=agent":       two,
		" root@192.0.2.11 = Server ; 192.0.2.12 agent,": two,
		"root＠192。0。2。11＝server，“192.0.2.12=agent”":     two,
		"a=etcd,controlplane,b=etcd+worker":             "a=etcd+controlplane b=etcd+worker",
		"a,b c":                                         "a= b= c=",
		"master,worker":                                 "master= worker=",
		"master=server,worker=agent":                    "master=server worker=agent",
		"a:2201=server=10.0.0.1,a:2202=agent=10.0.0.2":  "a:2201=server=10.0.0.1 a:2202=agent=10.0.0.2",
		"core@2001:db8::1=master,[2001:db8::2]:2222":    "core@2001:db8::1=master [2001:db8::2]:2222=",
		"me@corp.test@a=agent":                          "me@corp.test@a=agent",
		"a=server,worker":                               "0:roles-clash",
		"a=boss":                                        "0:bad-role",
		"a=server,root@A=agent":                         "0:listed-twice",
		" , ":                                           "0:no-nodes",
	} {
		if got := read(typed, false); got != want {
			t.Errorf("%q: want %q, got %q", typed, want, got)
		}
	}
}

func TestWhatSSHCouldMisreadIsRefused(t *testing.T) {
	for _, typed := range []string{"-oProxyCommand=server", "-l@a", "a$(id)", "a`id`", "a|b", "192.0.2", "192.0.2.256", "010.0.0.1", "12", "192.0.2.11-13",
		"192.0.2.0/24", "a:0", "a:70000", "root:secret@a", "[abc]", "@a"} {
		if got := read(typed, false); got != "0:bad-destination" {
			t.Errorf("%q: got %q", typed, got)
		}
	}
	if _, faults := Parse("root:secret@a=server", false); strings.Contains(faults[0].Text, "secret") {
		t.Errorf("a password is quoted: %+v", faults)
	}
}

func TestFiles(t *testing.T) {
	const two = "a=server b=etcd+worker"
	for text, want := range map[string]string{
		"a=server\nb=etcd+worker\n":                      two,
		"# site\n\na\tserver # first\nb etcd, worker\n":  two,
		"Host,Role\n\"a\",\"server\"\nb,\"etcd,worker\"": two,
		"nodes:\n  - a=server\n  - b: etcd worker\n":     two,
		"a=server, b=etcd+worker":                        two,
		"a server\nb sever\n":                            "2:bad-role",
		"192.0.2.1 192.0.2.2\n":                          "1:bad-role",
		"a,server\n,agent\n":                             "2:only-role",
		"# nothing\n":                                    "0:no-nodes",
		strings.Repeat("a\n", 1<<20):                     "0:too-many",
	} {
		if got := read(text, true); got != want {
			t.Errorf("%.60q: want %q, got %q", text, want, got)
		}
	}
}

func TestAShortListKeepsPortsAndLosesPasswords(t *testing.T) {
	if got, want := Short("a:22=server,root:p@ss@b,root@c"), "a:22=server,root:…@b,root@c"; got != want {
		t.Errorf("want %s, got %s", want, got)
	}
}
