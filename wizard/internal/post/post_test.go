package post

import "testing"

func TestOutsideTextCannotBecomeMarkup(t *testing.T) {
	got := Markdown([]Block{
		{List, []string{"ask @admin about #12, 见<img>和[a](b)", "- nested `tick`"}},
		{Code, []string{"````", "@all"}},
		{Paragraph, nil},
	})
	want := "- ask `@admin` about `#12`, 见`<img>`和`[a](b)`\n- `-` nested `` `tick` ``\n\n`````text\n````\n@all\n`````\n"
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}
