package receipt

import "testing"

func TestOnlyTheReplyToTheLastQuestionProvesAnything(t *testing.T) {
	r, xterm := New(func(string) string { return "" }), []int{64, 1, 2}
	r.Heard(xterm) // Meant for the shell before heeler.
	r.Asked()
	r.Asked()
	if r.Heard(xterm); r.ProvesSeen() {
		t.Error("the first plan's reply counts for the second")
	}
	if r.Heard(xterm); !r.ProvesSeen() {
		t.Error("the second plan's reply does not count")
	}
}
