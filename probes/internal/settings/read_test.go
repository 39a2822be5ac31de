package settings

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestFilesAndFlagsAreReadInTheEnginesOrder(t *testing.T) {
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "config.yaml.d"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"config.yaml":                "\uFEFFdata-dir: /a\r\ndisable: [one]\r\ncni: canal\r\ncni: calico\r\n---\r\ncni: ignored\r\n",
		"config.yaml.d/10.YML":       "disable+: two\n",
		"config.yaml.d/20.yaml":      "disable+: [three]\n",
		"config.yaml.d/30.yaml":      `token: "open`,
		"config.yaml.d/40.yaml.orig": "disable: none\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	config, faults := Read(folder)
	if len(faults) != 1 || !faults[0].Syntax || filepath.Base(faults[0].Path) != "30.yaml" {
		t.Errorf("faults: %v", faults)
	}
	config = append(config, Unit("ExecStartPre=/bin/sh -xc true\nExecStart=/bin/k3s \\\n server '--cluster-init' \\\n --data-dir=\"/b c\" '--tls-san' 'x' --tls-san=y\nExecStop=/bin/kill --cni=no\n"))
	for key, want := range map[string]string{"data-dir": "/b c", "disable": "one,two,three", "cni": "calico", "cluster-init": "true", "tls-san": "x,y"} {
		if got := config.Value(key); got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	if got := config.Ever("data-dir"); !slices.Equal(got, []string{"/a", "/b c"}) {
		t.Errorf("data-dir has been %q", got)
	}
}
