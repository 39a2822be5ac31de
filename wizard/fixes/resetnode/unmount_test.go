package resetnode

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/moby/sys/mountinfo"

	"heeler/probes/resetnode"
)

// The table is made up, and nothing here reaches the kernel.
func TestAnUnmountThatHangsMeetsItsDeadline(t *testing.T) {
	for name, detachesFirst := range map[string]bool{"before it detaches": false, "after it has detached": true} {
		t.Run(name, func(t *testing.T) {
			var mutex sync.Mutex
			table := resetnode.Mounts{{Mountpoint: "/node/dead"}, {Mountpoint: "/node/well"}, {Mountpoint: "/node-other"}}
			read := func() (resetnode.Mounts, error) {
				mutex.Lock()
				defer mutex.Unlock()
				return slices.Clone(table), nil
			}
			detach := func(point string, _ bool) error {
				dead := point == "/node/dead"
				if !dead || detachesFirst {
					mutex.Lock()
					table = slices.DeleteFunc(table, func(mount *mountinfo.Info) bool { return mount.Mountpoint == point })
					mutex.Unlock()
				}
				if dead {
					<-t.Context().Done()
				}
				return nil
			}
			err := unmounter{read, detach, 200 * time.Millisecond}.clear(t.Context(), []string{"/node"})
			want := []string{"/node-other"}
			if !detachesFirst {
				want = append(want, "/node/dead")
			}
			if left, _ := read(); !slices.Equal(left.Outermost(), want) {
				t.Errorf("want %v left, got %v", want, left.Outermost())
			}
			if detachesFirst != (err == nil) || err != nil && (!errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "/node/dead")) {
				t.Errorf("got %v", err)
			}
		})
	}
}
