package content

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// words are those of all Go code and all data, but for tests and what declares the names.
func words(t *testing.T) (code, data map[string]bool, generated string) {
	t.Helper()
	code, data = map[string]bool{}, map[string]bool{}
	goName, dataName := regexp.MustCompile(`\b(?:cause|key|msg)\.\w+`), regexp.MustCompile(`\w[\w.-]*\w`)
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		switch {
		case strings.HasSuffix(path, ".gen.go"):
			generated += regexp.MustCompile(`(?m)^(var|func) `).ReplaceAllString(string(text), "@"+filepath.Base(filepath.Dir(path))+".")
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			for _, name := range goName.FindAllString(string(text), -1) {
				code[name] = true
			}
		case strings.HasSuffix(path, ".yaml") && !strings.HasSuffix(path, "messages.yaml") && !strings.HasSuffix(path, "keys.yaml"):
			for _, name := range dataName.FindAllString(string(text), -1) {
				data[strings.ReplaceAll(name, "_", "-")] = true
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return code, data, generated
}

// retired are the messages that only saved runs still hold.
var retired = []string{"uninstall.doubt-used"}

func TestTheMessagesOfSavedRunsRemain(t *testing.T) {
	saved, err := decodeFile[map[string][]string](os.DirFS("testdata"), "saved-messages.yaml")
	if err != nil || len(saved) == 0 {
		t.Fatalf("got %d groups, %v", len(saved), err)
	}
	catalogue := load(t)
	for start, ends := range saved {
		for _, end := range ends {
			if _, known := catalogue.messages[start+end]; !known {
				t.Errorf("keep the message %s, and list it as retired", start+end)
			}
		}
	}
}

func TestEveryMessageAndKeyIsUsed(t *testing.T) {
	code, data, generated := words(t)
	declared := regexp.MustCompile(`@((?:key|msg)\.\w+)[^"]*"([^"]+)"`).FindAllStringSubmatch(generated, -1)
	for _, name := range declared {
		if !code[name[1]] && !data[name[2]] && !slices.Contains(retired, name[2]) {
			t.Errorf("nothing uses %s", name[1])
		}
	}
	if catalogue := load(t); len(declared) != len(catalogue.messages)+len(catalogue.Keys) {
		t.Errorf("only %d names were looked for", len(declared))
	}
}
