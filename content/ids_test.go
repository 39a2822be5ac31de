package content

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An unknown id is shown as it is, and some appear only on rare faults.
func TestEveryIDInTheCodeHasWords(t *testing.T) {
	catalogue := load(t)
	use := regexp.MustCompile(`(Cause: |\bMsg\(|\.Say\(|\.Refuse\()"([a-z0-9.-]+)"[,)}]`)
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range use.FindAllStringSubmatch(string(source), -1) {
			id := match[2]
			_, known := catalogue.messages[id]
			if match[1] == "Cause: " {
				known = catalogue.Cause(id) != nil
			}
			if !known {
				t.Errorf("%s: the content lacks %s", path, id)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
