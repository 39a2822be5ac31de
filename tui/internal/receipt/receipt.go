// Package receipt finds out whether a plan has reached the user's screen. On a slow link, keys that were typed before it
// arrive after heeler has drawn it. So heeler puts a question to the terminal behind the plan: the reply queues up behind those keys.
package receipt

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Question is one that nearly every terminal answers, with its attributes.
const Question = ansi.RequestPrimaryDeviceAttributes

// moshAttributes are the only sign of mosh.
var moshAttributes = []int{62}

// Receipt counts questions and replies, so that a late reply is not taken for the next plan's.
type Receipt struct {
	owed int
	// worthless: the terminal is not asked, or what replies is on this side of the link.
	worthless bool
}

// New knows that tmux, screen and zellij reply by themselves, which proves nothing at the far end of a link.
// TERM also tells of one at the user's end, so it counts only where sudo has hidden all else.
func New(getenv func(string) string) Receipt {
	term := getenv("TERM")
	behindLink := getenv("TMUX")+getenv("STY")+getenv("ZELLIJ") != "" && getenv("SSH_CONNECTION")+getenv("SSH_CLIENT")+getenv("SSH_TTY") != ""
	mayBe := getenv("SUDO_USER") != "" && (strings.HasPrefix(term, "screen") || strings.HasPrefix(term, "tmux"))
	return Receipt{worthless: term == "dumb" || behindLink || mayBe}
}

// Asked notes a question.
func (r *Receipt) Asked() { r.owed++ }

// Heard notes a reply.
func (r *Receipt) Heard(attributes []int) {
	r.owed = max(0, r.owed-1)
	r.worthless = r.worthless || slices.Equal(attributes, moshAttributes)
}

// Awaited reports a question without a reply.
func (r *Receipt) Awaited() bool { return r.owed > 0 }

// ProvesSeen reports that the keys from now on were typed with the last plan on the screen.
func (r *Receipt) ProvesSeen() bool { return !r.Awaited() && !r.worthless }
