package redact

import (
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v3"

	"heeler/content"
)

// A word after "token:" in one of heeler's own sentences would be posted as a mask.
func TestHeelersOwnWordsHoldNoSecret(t *testing.T) {
	names, _ := filepath.Glob("../../../content/data/messages/*.yaml")
	if len(names) == 0 {
		t.Fatal("no messages")
	}
	for _, name := range names {
		var messages map[string]content.Text
		data, err := os.ReadFile(name)
		if err != nil || yaml.Unmarshal(data, &messages) != nil {
			t.Fatalf("cannot read %s: %v", name, err)
		}
		for id, message := range messages {
			for _, words := range []string{message.Fill(content.English, nil), message.Fill(content.Chinese, nil)} {
				if masked := Secrets(words); masked != words {
					t.Errorf("%s becomes %s", id, masked)
				}
			}
		}
	}
}
