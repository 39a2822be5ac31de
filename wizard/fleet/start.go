package fleet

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
	"strings"
	"sync"
	"time"
)

// bufferPatience is for what ssh has taken but not yet sent, which takes minutes on a slow link.
const bufferPatience = 3 * time.Minute

// A copy has stalled when a chunk takes longer than this.
const chunk, chunkPatience = 256 << 10, 30 * time.Second

// build is a heeler that can be copied to nodes.
type build struct {
	path string
	// isSelf: it is this very program.
	isSelf bool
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
				found[architecture] = newBuild(path, false)
			}
		}
	}
	if runtime.GOOS == "linux" {
		found[runtime.GOARCH] = newBuild(self, true)
	}
	return found
}

func newBuild(path string, isSelf bool) build {
	return build{path, isSelf, sync.OnceValue(func() string {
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

func (l *link) architecture() string { return cmp.Or(architectures[l.machine], l.machine) }

// start runs heeler on the node: the node's own if that is the same or the only one that fits, or else a copy.
// sent hears of each part that has gone.
func (r *Remote) start(ctx context.Context, all builds, version string, sent func(bytes int64)) {
	l := r.link
	ours, fits := all[l.architecture()]
	var err error
	switch {
	case l.system != "Linux":
		r.trouble = &Trouble{notLinux, l.system}
	case l.ownDigest != "" && (!fits || l.ownDigest == ours.digest()):
		err = l.tell(ctx, 0, "started")
	case fits:
		err = l.copy(ctx, ours.path, sent)
	default:
		r.trouble = &Trouble{noBuild, buildName(l.architecture())}
	}
	switch {
	case errors.Is(err, errNoPlace):
		r.trouble = l.fail(noPlace, err)
	case errors.Is(err, errSilent):
		r.trouble = l.fail(stalled, err)
	case err != nil:
		r.trouble = l.fail(notStarted, err)
	}
	if r.trouble != nil {
		l.close()
		return
	}
	go r.listen()
	r.greet(ctx)
	// A build without a release's number cannot be told from another.
	r.identical = ours.isSelf || r.hello.Version == version && version != "dev" && !strings.HasSuffix(version, "-dirty")
	if r.hello.Protocol == protocol || ctx.Err() != nil {
		return
	}
	r.Close()
	<-r.lost
	if r.trouble.kind = notStarted; !ours.isSelf {
		r.trouble = &Trouble{otherRelease, buildName(l.architecture())}
	}
}

func (r *Remote) greet(ctx context.Context) {
	answer, _ := r.must(ctx, request{Op: opHello}, nil) // Trouble tells.
	r.hello = answer.Hello
}

var errNoPlace = errors.New("no-place")

// tell gives start.sh the size of what follows, and waits for its answer.
func (l *link) tell(ctx context.Context, size int64, wanted string) error {
	if _, err := fmt.Fprintln(l.in, size); err != nil {
		return err
	}
	return l.expect(ctx, wanted)
}

func (l *link) expect(ctx context.Context, wanted string) error {
	return l.within(ctx, bufferPatience, func() error {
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

func (l *link) copy(ctx context.Context, path string, sent func(bytes int64)) error {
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
