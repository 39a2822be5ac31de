package remote

import (
	"cmp"
	"context"
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"heeler/probes/network/internal/agent"
)

// A copy has stalled when a chunk takes longer than this.
const chunk, chunkPatience = 256 << 10, 30 * time.Second

// build is a heeler that can be copied to nodes.
type build struct {
	path string
	// digest is only needed for a node that has a heeler of its own.
	digest func() string
}

// builds are by Go's name for the architecture.
type builds map[string]build

var (
	architectures = map[string]string{"x86_64": "amd64", "aarch64": "arm64"}
	elfMachines   = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}
)

func buildName(architecture string) string { return "heeler-linux-" + architecture }

// findBuilds takes this program, and those for other machines that lie beside it.
func findBuilds() builds {
	found := builds{}
	self, err := os.Executable()
	if err != nil {
		return found
	}
	for architecture, machine := range elfMachines {
		path := filepath.Join(filepath.Dir(self), buildName(architecture))
		if file, err := elf.Open(path); err == nil {
			if _ = file.Close(); file.Machine == machine {
				found[architecture] = newBuild(path)
			}
		}
	}
	if runtime.GOOS == "linux" {
		found[runtime.GOARCH] = newBuild(self)
	}
	return found
}

func newBuild(path string) build {
	return build{path, sync.OnceValue(func() string {
		file, err := os.Open(path)
		if err != nil {
			return "unread"
		}
		defer func() { _ = file.Close() }()
		sum := sha256.New()
		_, _ = io.Copy(sum, file) // A wrong digest only means that it is copied.
		return fmt.Sprintf("%x", sum.Sum(nil))
	})}
}

// Start runs heeler on the node: the node's own if that is the same or the only one that fits, or else a copy.
// sent hears of each part that has gone.
func (c *Client) Start(ctx context.Context, l *Link, sent func(bytes int64)) *Trouble {
	architecture := cmp.Or(architectures[l.machine], l.machine)
	ours, fits := c.builds[architecture]
	var err error
	switch {
	case l.system != "Linux":
		l.Close()
		return &Trouble{NotLinux, l.system}
	case l.ownDigest != "" && (!fits || l.ownDigest == ours.digest()):
		err = l.tell(ctx, 0, "started")
	case fits:
		err = l.copy(ctx, ours.path, sent)
	default:
		l.Close()
		return &Trouble{NoBuild, buildName(architecture)}
	}
	switch {
	case errors.Is(err, errNoPlace):
		return l.fail(NoPlace, err)
	case errors.Is(err, errSilent):
		return l.fail(Stalled, err)
	case err != nil:
		return l.fail(NotStarted, err)
	}
	go l.keepAlive()
	reply, trouble := l.Ask(ctx, agent.Request{Task: agent.Hello})
	switch {
	case trouble != nil:
		return &Trouble{NotStarted, trouble.Text}
	case reply.Protocol != agent.Protocol:
		l.Close()
		return &Trouble{OtherRelease, buildName(architecture)}
	}
	l.Distribution = reply.Distribution
	return nil
}

var errNoPlace = errors.New("no-place")

// tell gives start.sh the size of what follows, and waits for its answer.
func (l *Link) tell(ctx context.Context, size int64, wanted string) error {
	if _, err := fmt.Fprintln(l.in, size); err != nil {
		return err
	}
	return l.expect(ctx, wanted)
}

func (l *Link) expect(ctx context.Context, wanted string) error {
	// What ssh has buffered may take minutes more on a slow link.
	return l.within(ctx, taskPatience, func() error {
		switch said, err := l.await(); {
		case err != nil || said == wanted:
			return err
		case said == errNoPlace.Error():
			return errNoPlace
		default:
			return errors.New(said)
		}
	})
}

func (l *Link) copy(ctx context.Context, path string, sent func(bytes int64)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	err = l.tell(ctx, info.Size(), "send")
	for left := info.Size(); left > 0 && err == nil; left -= chunk {
		err = l.within(ctx, chunkPatience, func() error {
			length, err := io.CopyN(l.in, file, min(left, chunk))
			sent(length)
			return err
		})
	}
	if err != nil {
		return err
	}
	return l.expect(ctx, "started")
}
