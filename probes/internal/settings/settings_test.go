package settings

import (
	"slices"
	"testing"
)

func parse(t *testing.T, texts ...string) Config {
	t.Helper()
	var config Config
	for _, text := range texts {
		file, err := Parse("file", text)
		if err != nil {
			t.Fatal(err)
		}
		config = append(config, file)
	}
	return config
}

func (c Config) is(t *testing.T, want ...string) {
	t.Helper()
	for i, file := range c {
		if got, err := file.Text(); err != nil || got != want[i] {
			t.Errorf("want\n%s\ngot (%v)\n%s", want[i], err, got)
		}
	}
}

func TestALaterKeyReplacesAndAPlusAdds(t *testing.T) {
	config := parse(t, "a: 1\nb: [x]\nc: p,q\n", "a: 2\na: 3\ne: &e y\nb+: *e\nc+: z\n", "c: r\nc+: [s]\n")
	for key, want := range map[string][]string{"a": {"3"}, "b": {"x", "y"}, "c": {"r", "s"}, "d": {}} {
		if got := config.Values(key); !slices.Equal(got, want) {
			t.Errorf("%s: want %v, got %v", key, want, got)
		}
	}
}

func TestASettingChangesInTheFileThatDecidesIt(t *testing.T) {
	config := parse(t, "# only a comment\n", "name: old # ours\nnames: a,b\n", "names+: [c]\n\nother:   1\n")
	config.Adopt(parse(t, "name: new\nnames: [b, c, d]\nfresh: true\n")[0])
	config.is(t, "# only a comment\n\nfresh: true\n", "name: new # ours\nnames:\n  - a,b\n  - d\n", "names+: [c]\n\nother:   1\n")
}

func TestMergingKeepsOtherRegistries(t *testing.T) {
	config := parse(t, "mirrors:\n  docker.io:\n    endpoint: [old] # spare\n  quay.io: {}\nconfigs:\n")
	config[0].Merge(parse(t, "mirrors: {docker.io: {endpoint: [new]}}\nconfigs:\n  new: {tls: {ca_file: ca}}\n")[0].Document)
	config.is(t, "mirrors:\n  docker.io:\n    endpoint: [new, old] # spare\n  quay.io: {}\nconfigs:\n  new: {tls: {ca_file: ca}}\n")
}

func TestRefusesWhatAnEditWouldLose(t *testing.T) {
	for _, text := range []string{"a: 1\n---\nb: 2\n", "- a\n", "just words\n"} {
		if _, err := Parse("file", text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
	config := parse(t, "a: &shared 1\nb: *shared\n")
	config.Remove("a")
	if text, err := config[0].Text(); err == nil {
		t.Errorf("an alias lost its anchor:\n%s", text)
	}
}
