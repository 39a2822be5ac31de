package redact

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"heeler/content"
)

func ownSentences(t *testing.T, catalogue *content.Catalogue, lang content.Lang) []string {
	t.Helper()
	var sentences []string
	names, _ := filepath.Glob("../../../content/features/*/*messages.yaml")
	if len(names) == 0 {
		t.Fatal("no messages")
	}
	for _, name := range names {
		var messages map[string]content.Text
		data, err := os.ReadFile(name)
		if err != nil || yaml.Unmarshal(data, &messages) != nil {
			t.Fatalf("cannot read %s: %v", name, err)
		}
		for _, message := range messages {
			sentences = append(sentences, message.Fill(lang, nil))
		}
	}
	for _, cause := range catalogue.Causes {
		sentences = append(sentences, cause.Title.Fill(lang, nil), cause.Why.Fill(lang, nil))
		for _, advice := range append([]content.Advice{cause.Verify}, cause.Fix...) {
			sentences = append(sentences, advice.Fill(lang, nil)+"\n"+advice.Run.Fill(nil))
		}
	}
	return sentences
}

// Neither a word after "pass" or "token:", nor a password or a host that is called like one of heeler's words, changes them.
func TestHeelersOwnWordsAreNeverChanged(t *testing.T) {
	catalogue, err := content.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, lang := range []content.Lang{content.English, content.Chinese} {
		sentences := ownSentences(t, catalogue, lang)
		known := Known{Secrets: []string{"22623", "cannot"}, Names: Names{Hosts: []string{"because"}}, Own: func() []string { return catalogue.Phrases(lang) }}
		got := Texts(append(slices.Clone(sentences), "cannot on because"), known)
		for i, sentence := range sentences {
			if got[i] != sentence {
				t.Errorf("%s\nbecomes\n%s", sentence, got[i])
			}
		}
		if outside := got[len(sentences)]; !strings.HasPrefix(outside, Mask+" on host-") {
			t.Errorf("outside text becomes %q", outside)
		}
	}
}

func TestTheFilesThatHeelerWritesHoldNoSecretOfTheirOwn(t *testing.T) {
	templates := os.DirFS("../../../content/features")
	err := fs.WalkDir(templates, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(name, "/templates/") {
			return err
		}
		data, err := fs.ReadFile(templates, name)
		for line := range strings.Lines(Secrets(string(data))) {
			if strings.Contains(line, Mask) {
				t.Errorf("%s: %s", name, line)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPlainPasswordLeavesIDsAndPathsWhole(t *testing.T) {
	const document = `{"flow": "rancher", "folder": "/etc/rancher/rke2", "text": "login with %s failed"}`
	got := SecretsInJSON(fmt.Appendf(nil, document, "rancher"), Known{Secrets: []string{"rancher"}})
	if string(got) != fmt.Sprintf(document, Mask) {
		t.Error(string(got))
	}
}
