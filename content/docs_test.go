package content

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var rewrite = flag.Bool("rewrite", false, "write the generated pages under docs/")

var causesPages = map[Lang]struct{ path, opening, columns string }{
	English: {"../docs/causes.md", "# Causes\n\nGenerated from `content/features` by `make generate`. `heeler causes ID` shows a cause's fix and how to verify it.\n",
		"| Id | Severity | Cause | Why it matters |"},
	Chinese: {"../docs/causes.zh.md", "# 故障原因\n\n由 `make generate` 根据 `content/features` 生成。`heeler causes ID --lang zh` 可查看修复和验证方法。\n",
		"| 编号 | 级别 | 原因 | 说明 |"},
}

func TestTheCausesPagesAreCurrent(t *testing.T) {
	causes := slices.SortedFunc(slices.Values(load(t).Causes), func(a, b *Cause) int { return cmp.Compare(a.ID.String(), b.ID.String()) })
	cell := strings.NewReplacer("|", `\|`, "\n", " ", "<", `\<`, "*", `\*`).Replace
	for lang, page := range causesPages {
		text, family := page.opening, ""
		for _, cause := range causes {
			if next := cause.ID.Family(); next != family {
				family, text = next, text+fmt.Sprintf("\n## %s\n\n%s\n|---|---|---|---|\n", next, page.columns)
			}
			text += fmt.Sprintf("| `%s` | %s | %s | %s |\n", cause.ID, cause.Severity, cell(cause.Title.Fill(lang, nil)), cell(cause.Why.Fill(lang, nil)))
		}
		if *rewrite {
			if err := os.WriteFile(page.path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if written, err := os.ReadFile(page.path); err != nil || string(written) != text {
			t.Errorf(`%s is out of date: run "make generate" (%v)`, page.path, err)
		}
	}
}

// English is what a terminal without UTF-8 shows.
func TestEnglishNeedsOnlyASCII(t *testing.T) {
	catalogue := load(t)
	texts := map[string]Text{}
	for id, text := range catalogue.messages {
		texts[id] = text
	}
	for _, cause := range catalogue.Causes {
		all := cause.Title.En + cause.Why.En + cause.Verify.En
		for _, advice := range cause.Fix {
			all += advice.En
		}
		texts[cause.ID.String()] = Text{En: all}
	}
	for id, text := range texts {
		// Chinese is named in Chinese, so that its readers find the key.
		if strings.ContainsFunc(text.En, func(r rune) bool { return r > unicode.MaxASCII && !unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s: %s", id, text.En)
		}
	}
}
