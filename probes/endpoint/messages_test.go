package endpoint

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"heeler/content"
)

// The content package checks the ids in Msg and Cause. These go through the verdict's helpers instead.
func TestEveryIDGivenToAHelperHasWords(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	quotedID := regexp.MustCompile(`(?:checked\([\w.]+, |(?:because|fault|add|snippet|command)\()"([a-z.-]+)"[,)]`)
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range quotedID.FindAllStringSubmatch(string(source), -1) {
			if id := match[1]; catalogue.Cause(id) == nil && strings.HasPrefix(catalogue.Say(content.English, content.Msg(id)), id) {
				t.Errorf("%s: %s is neither a cause nor a message", file, id)
			}
		}
	}
}
