package host

import (
	"path"
	"slices"
	"strings"
)

const mountTable = "/proc/self/mountinfo"

type mount struct {
	point, device, kind string
	options             []string
}

// nearest is the folder itself or, before an install, the parent in which it will be made.
// Links are followed, since a data folder is often a link to a larger disk.
func (in *inspector) nearest(folder string) string {
	for ; path.Dir(folder) != folder; folder = path.Dir(folder) {
		if resolved, err := in.env.Machine.EvalSymlinks(folder); err == nil {
			return resolved
		}
	}
	return "/"
}

// mountOf finds the deepest mount above a folder; of two at one point, the later hides the earlier. It is zero if there is none.
func (in *inspector) mountOf(folder string) (found mount) {
	folder = in.nearest(folder)
	table, _ := in.require(mountTable)
	for row := range rows(table, 9) {
		point, dash := strings.ReplaceAll(row[4], `\040`, " "), slices.Index(row, "-")
		if dash > 0 && dash+1 < len(row) && strings.HasPrefix(folder+"/", strings.TrimSuffix(point, "/")+"/") && len(point) >= len(found.point) {
			found = mount{point, row[2], row[dash+1], strings.Split(row[5], ",")}
		}
	}
	if found.point == "" {
		in.couldNotRead(mountTable, nil)
	}
	return found
}
