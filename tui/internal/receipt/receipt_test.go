package receipt

import (
	"slices"
	"strings"
	"testing"
)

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

func TestAMultiplexersReplyCountsOnlyWithNoLinkBehindIt(t *testing.T) {
	for variables, proves := range map[string]bool{"TMUX": true, "TERM SSH_CONNECTION": true, "TMUX SSH_CONNECTION": false, "TERM SUDO_USER": false} {
		r := New(func(name string) string {
			if slices.Contains(strings.Fields(variables), name) {
				return "screen"
			}
			return ""
		})
		r.Asked()
		if r.Heard([]int{1, 2}); r.ProvesSeen() != proves {
			t.Errorf("with %s: want %t", variables, proves)
		}
	}
}
